import { createRequire } from "node:module";
import { dirname } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { madeRefine } from "made-refine/vite";
import { defineConfig, type Plugin } from "vite";

const require = createRequire(import.meta.url);

/** Points the overlay at Redline. Redline works out the project from the dev server's port. */
function redline(): Plugin {
  const config = { mcp: { bootstrapUrl: `http://127.0.0.1:${process.env.REDLINE_PORT || 4774}` } };
  return {
    name: "redline",
    apply: "serve",
    transformIndexHtml: () => [
      { tag: "script", children: `window.__MADE_REFINE_CONFIG__ = ${JSON.stringify(config)};` },
      {
        // The overlay's stand-in for React DevTools lacks this map, and React Refresh then blanks the page.
        tag: "script",
        injectTo: "head",
        children: "__REACT_DEVTOOLS_GLOBAL_HOOK__.renderers ??= new Map();",
      },
    ],
  };
}

export default defineConfig(({ command }) => ({
  plugins: [
    // The Babel plugin marks each element with its file and line.
    react({ babel: { plugins: command === "serve" ? [require.resolve("made-refine/babel")] : [] } }),
    tailwindcss(),
    madeRefine(),
    redline(),
  ],
  server: { fs: { allow: [".", dirname(require.resolve("made-refine"))] } },
}));
