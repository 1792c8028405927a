import { createRequire } from "node:module";
import { dirname } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { madeRefine } from "made-refine/vite";
import { defineConfig } from "vite";
import { withRedline } from "./redline.dev.mjs";

const require = createRequire(import.meta.url);

// The overlay as its own `init` sets it up, and around that, what `redline init` adds.
export default withRedline(
  defineConfig(({ command }) => ({
    plugins: [
      react({ babel: { plugins: command === "serve" ? [require.resolve("made-refine/babel")] : [] } }),
      tailwindcss(),
      madeRefine(),
    ],
    server: { fs: { allow: [".", dirname(require.resolve("made-refine"))] } },
  })),
);
