// Builds the assets that the Rust crates embed. They are committed, so that `cargo install` needs no Node.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const FOLDER = dirname(fileURLToPath(import.meta.url));
const CRATES = join(FOLDER, "../src-tauri/crates");

/** @type {(path: string) => string} */
const read = (path) => readFileSync(join(FOLDER, path), "utf8");

/** @type {(entry: string, options: import("esbuild").BuildOptions) => string} */
function bundle(entry, options) {
  const common = { absWorkingDir: FOLDER, bundle: true, write: false, target: "es2022" };
  return buildSync({ ...common, entryPoints: [entry], ...options }).outputFiles[0].text;
}

/** A formatter leaves the next statement alone, so each plugin is one statement. An import would be another. */
const KEEP = "// prettier-ignore\n";
const IMPORT = /^import (\{.*\}) from ("node:[\w/]+");$/gm;
const NEEDS_NODE = `if (!process.getBuiltinModule) {
  console.warn("Redline is off, because it needs Node.js 20.16 or later.");
  return config;
}`;

/** @type {(code: string) => string} */
function asModule(code) {
  const body = code
    .replace(
      IMPORT,
      (_line, names, from) => `const ${names.replaceAll(" as ", ": ")} = process.getBuiltinModule(${from});`,
    )
    .replace(/^export \{[^]*/m, "return addRedline(config);\n");
  return `${KEEP}export function withRedline(config) {\n${NEEDS_NODE}\n${body}}\n`;
}

/**
 * Tailwind reads every file of an app, and would add these words' classes, its own or daisyUI's, to the production CSS.
 * @type {(code: string) => string}
 */
const withoutClassNames = (code) =>
  code.replace(
    /\b(container|status|tab|transform)\b(?![(-])/g,
    (word) => `\\u00${word.charCodeAt(0).toString(16)}${word.slice(1)}`,
  );

/** @returns {Record<string, string>} The text of each asset, by its path. */
export function buildAssets() {
  const forPage = { format: "iife", minify: true };
  const licence = ["culori", "modern-screenshot"]
    .map((name) => `/*! Includes ${name}.\n${read(`node_modules/${name}/LICENSE`).trim()}\n*/`)
    .join("\n");
  // Users have the plugins in their repositories, so they stay readable.
  const connect = bundle("src/plugins/connect.ts", { format: "iife" }).trim();
  if (/`|\$\{/.test(connect))
    throw new Error("connect.ts is put into a template string, so it can hold none.");
  const forPlugin = {
    platform: "node",
    packages: "external",
    banner: { js: `const CONNECT_SCRIPT = String.raw\`${connect}\`;\n` },
    logOverride: { "commonjs-variable-in-esm": "silent" },
  };
  /** @type {(entry: string, format: "esm" | "cjs") => string} */
  const plugin = (entry, format) => withoutClassNames(bundle(entry, { ...forPlugin, format }));
  const assets = {
    "server/assets/client.js": bundle("src/client.ts", forPage),
    "server/assets/measure.js": bundle("src/measure.ts", { ...forPage, banner: { js: licence } }),
    "setup/assets/vite.mjs": asModule(plugin("src/plugins/vite.ts", "esm")),
    "setup/assets/next.cjs": `${KEEP}{\n${plugin("src/plugins/next.ts", "cjs")}}\n`,
    "setup/assets/vite.d.mts": read("src/plugins/generated.d.mts"),
  };
  return Object.fromEntries(Object.entries(assets).map(([name, text]) => [join(CRATES, name), text]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of Object.entries(buildAssets())) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
