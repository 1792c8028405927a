// Becomes `redline.dev.cjs` in a Next.js app. It is a loader, which Next.js loads with `require`.

/* eslint-disable @typescript-eslint/no-require-imports -- The app's own Next.js is loaded, and only on use. */

import { markSources } from "./marks";
import { pageScript } from "./page-script";

interface Loader {
  loader: string;
  options: { append?: string };
}

interface LoaderContext {
  resourcePath: string;
  getOptions(): Loader["options"];
}

interface WebpackConfig {
  module: { rules: unknown[] };
}

interface NextConfig {
  turbopack?: { rules?: object };
  experimental?: { turbo?: { rules?: object } };
  webpack?(bundle: WebpackConfig, context: unknown): unknown;
}

type ConfigValue = NextConfig | Promise<NextConfig>;
type ConfigExport = ConfigValue | ((phase: string, context: unknown) => ConfigValue);

/** For both bundlers. It appends the page's script to the overlay, and marks the app's own files. */
function load(this: LoaderContext, code: string): string {
  const { append } = this.getOptions();
  if (append) return `${code}\n${append}`;
  const options = { sourceType: "module", plugins: ["jsx", "typescript", "decorators"] };
  return markSources(code, this.resourcePath, (source) =>
    require("next/dist/compiled/babel/parser").parse(source, options),
  );
}

async function addRedline(exported: ConfigExport, phase: string, context: unknown): Promise<NextConfig> {
  const config = await (typeof exported === "function" ? exported(phase, context) : exported);
  if (phase !== "phase-development-server") return config;
  const connect = { loader: __filename, options: { append: pageScript(__dirname) } };
  const mark = { loader: __filename, options: {} };
  return process.env.TURBOPACK ? withTurbopack(config, connect, mark) : withWebpack(config, connect, mark);
}

function withTurbopack(config: NextConfig, connect: Loader, mark: Loader): NextConfig {
  const [major, minor] = require("next/package.json").version.split(".").map(Number);
  const isExperimental = major < 15 || (major === 15 && minor < 3);
  const settings = isExperimental ? config.experimental?.turbo : config.turbopack;
  const rules = {
    "**/made-refine/dist/index.{js,mjs}": { loaders: [connect] },
    "*.{js,jsx,tsx}":
      major < 16
        ? { foreign: false, default: { loaders: [mark] } }
        : { condition: { not: "foreign" }, loaders: [mark] },
    ...settings?.rules,
  };
  const turbo = { ...settings, rules };
  if (isExperimental) return { ...config, experimental: { ...config.experimental, turbo } };
  return { ...config, turbopack: turbo };
}

function withWebpack(config: NextConfig, connect: Loader, mark: Loader): NextConfig {
  const webpack = (bundle: WebpackConfig, context: unknown): unknown => {
    bundle.module.rules.push(
      { test: /\/made-refine\/dist\/index\.m?js$/, enforce: "pre", use: connect },
      { test: /\.(js|jsx|tsx)$/, exclude: /node_modules/, enforce: "pre", use: mark },
    );
    return config.webpack ? config.webpack(bundle, context) : bundle;
  };
  return { ...config, webpack };
}

module.exports = load;
module.exports.addRedline = addRedline;
