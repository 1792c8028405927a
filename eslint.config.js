import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores([
    "target",
    "**/dist",
    "src-tauri/gen",
    "src-tauri/crates/*/assets",
    "tests/sample-app/redline.dev.*",
  ]),
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // These hold functions that run in a page.
  {
    files: [
      "tests/app/*.js",
      "tests/e2e/{indicator,pictures,review,verdict*}.test.js",
      "tests/support/{shop,webkit}.js",
      "tests/support/popover.js",
    ],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/corpus/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.{ts,mts,tsx}"],
    extends: [typescript.configs.recommended],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    files: ["ui/src/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector:
            ":matches(Identifier, JSXIdentifier)[name=/^(dangerouslySetInnerHTML|(inner|outer|insertAdjacent)HTML)$/]",
          message: "Page text is never rendered as HTML.",
        },
      ],
    },
  },
);
