// Becomes `redline.dev.cjs` in a Next.js app. It is also a loader, which Next.js loads with `require`.

/* eslint-disable @typescript-eslint/no-require-imports -- The app's own Next.js is loaded, and only on use. */

import { subscribe } from "node:diagnostics_channel";
import { existsSync, readdirSync } from "node:fs";
import type { Server } from "node:http";
import { dirname, join, relative } from "node:path";
import { jsxElements, markJsx, mayHaveJsx } from "./marks/jsx";
import { MARK, Marker } from "./marks/tags";
import { findOverlay } from "./packages";
import { pageScript } from "./page-script";
import { forward } from "./proxy";

interface Loader {
  loader: string;
  options: { connects?: boolean };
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
  webpack?(bundle: WebpackConfig, context?: { dev: boolean }): unknown;
}

const CONNECT: Loader = { loader: __filename, options: { connects: true } };
const MARKS: Loader = { loader: __filename, options: {} };
/** What every page starts with. The overlay's own file serves an app that mounts it, whatever Next.js renames. */
const ENTRIES = {
  pattern:
    /[\\/](next[\\/]dist[\\/]client[\\/](app-next|next-dev)[\w-]*|made-refine[\\/]dist[\\/]index)\.m?js$/,
  globs: ["**/next/dist/client/{app-next,next-dev}*.js", "**/made-refine/dist/index.{js,mjs}"],
};

/** For both bundlers. It appends the page's script to the entries, and marks the app's own files. */
function load(this: LoaderContext, code: string): string {
  const file = this.resourcePath;
  if (!this.getOptions().connects) return mark(code, file);
  const overlay = /made-refine[\\/]dist/.test(file) ? undefined : findOverlay(__dirname);
  // By its path, because a package manager may hide the app's packages from Next.js.
  const specifier = overlay && relative(dirname(file), overlay).replaceAll("\\", "/").replace(/js$/, "mjs");
  return `${code}\n${pageScript(__dirname, specifier)}`;
}

function mark(code: string, file: string): string {
  if (!mayHaveJsx(code) || code.includes(`${MARK}=`)) return code;
  const options = { sourceType: "module", plugins: ["jsx", "typescript", "decorators"] };
  try {
    const marker = new Marker(code, file);
    markJsx(marker, jsxElements(require("next/dist/compiled/babel/parser").parse(code, options)), true);
    return marker.result();
  } catch {
    // The compiler reports a syntax error better.
    return code;
  }
}

async function addRedline(config: NextConfig): Promise<NextConfig> {
  serveProxy();
  return process.env.TURBOPACK ? withTurbopack(config) : withWebpack(config);
}

function withTurbopack(config: NextConfig): NextConfig {
  const [major, minor] = require("next/package.json").version.split(".").map(Number);
  const isExperimental = major < 15 || (major === 15 && minor < 3);
  const settings = isExperimental ? config.experimental?.turbo : config.turbopack;
  const connect =
    major < 16 ? { development: { loaders: [CONNECT] } } : { condition: "development", loaders: [CONNECT] };
  // Before version 16, Turbopack fails every page if it runs a loader for middleware, which it builds as for the edge.
  const edge = major < 16 && hasMiddleware() ? { "edge-light": false } : {};
  const marks =
    major < 16
      ? { foreign: false, ...edge, development: { loaders: [MARKS] } }
      : { condition: { all: ["development", { not: "foreign" }] }, loaders: [MARKS] };
  const rules = {
    ...Object.fromEntries(ENTRIES.globs.map((glob) => [glob, connect])),
    "*.{js,jsx,tsx}": marks,
    ...settings?.rules,
  };
  const turbo = { ...settings, rules };
  if (isExperimental) return { ...config, experimental: { ...config.experimental, turbo } };
  return { ...config, turbopack: turbo };
}

function hasMiddleware(): boolean {
  const folders = [__dirname, join(__dirname, "src")].filter((folder) => existsSync(folder));
  return folders.some((folder) =>
    readdirSync(folder).some((name) => /^(middleware|instrumentation)\./.test(name)),
  );
}

function withWebpack(config: NextConfig): NextConfig {
  const webpack: NextConfig["webpack"] = (bundle, context) => {
    if (context?.dev !== false) {
      bundle.module.rules.push(
        { test: ENTRIES.pattern, enforce: "pre", use: CONNECT },
        { test: /\.(js|jsx|tsx)$/, exclude: /node_modules/, enforce: "pre", use: MARKS },
      );
    }
    return config.webpack ? config.webpack(bundle, context) : bundle;
  };
  return { ...config, webpack };
}

const proxying = new WeakSet<Server>();

/** Ahead of Next.js's own routing, because a rewrite would pass through the app's middleware. */
function serveProxy(): void {
  subscribe("http.server.request.start", (message) => {
    const { server } = message as { server: Server };
    if (proxying.has(server) || !("addContext" in server)) return;
    proxying.add(server);
    const listeners = server.listeners("request");
    server.removeAllListeners("request").on("request", (request, response) => {
      if (forward(request, response)) return;
      for (const listener of listeners) listener.call(server, request, response);
    });
  });
}

module.exports = load;
module.exports.addRedline = addRedline;
