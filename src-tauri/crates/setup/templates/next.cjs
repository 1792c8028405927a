/**
 * A loader for both bundlers. It appends the page's script to the overlay, and marks the app's own files.
 * @this {{ resourcePath: string, getOptions(): { append?: string } }}
 * @param {string} code
 * @returns {string}
 */
module.exports = function (code) {
  const { append } = this.getOptions();
  if (append) return `${code}\n${append}`;
  const options = { sourceType: "module", plugins: ["jsx", "typescript", "decorators"] };
  return markSources(code, this.resourcePath, (source) =>
    require("next/dist/compiled/babel/parser").parse(source, options),
  );
};

/**
 * Adds the loader to a Next.js config, which may be an object, a promise or a function.
 * @param {any} exported
 * @param {string} phase
 * @param {unknown} context
 * @returns {Promise<unknown>}
 */
module.exports.addRedline = async function (exported, phase, context) {
  const config = await (typeof exported === "function" ? exported(phase, context) : exported);
  if (phase !== "phase-development-server") return config;
  const connect = { loader: __filename, options: { append: pageScript(__dirname) } };
  const mark = { loader: __filename, options: {} };

  if (process.env.TURBOPACK) {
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
    return {
      ...config,
      ...(isExperimental ? { experimental: { ...config.experimental, turbo } } : { turbopack: turbo }),
    };
  }
  /** @type {(bundle: any, context: unknown) => unknown} */
  const webpack = (bundle, context) => {
    bundle.module.rules.push(
      { test: /\/made-refine\/dist\/index\.m?js$/, enforce: "pre", use: connect },
      { test: /\.(js|jsx|tsx)$/, exclude: /node_modules/, enforce: "pre", use: mark },
    );
    return config.webpack ? config.webpack(bundle, context) : bundle;
  };
  return { ...config, webpack };
};
