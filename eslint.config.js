import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "**/dist", "src-tauri/gen", "tests/sample-app/redline.dev.*"]),
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // These hold functions that run in a page.
  {
    files: ["tests/app/*.js", "tests/e2e/indicator.test.js", "tests/support/popover.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/corpus/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/page/client.js"], languageOptions: { globals: globals.browser, sourceType: "script" } },
  // `redline init` joins common.js and one of the others into one file.
  {
    files: ["**/templates/common.js"],
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
    languageOptions: { sourceType: "script" },
  },
  {
    files: ["**/templates/*.{cjs,mjs}"],
    languageOptions: { globals: { ...globals.node, markSources: "readonly", pageScript: "readonly" } },
  },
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
