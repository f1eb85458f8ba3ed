import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build", "dist", "src/abi.ts"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { files: ["page/*", "test/browser/**"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/*", "test/**"], languageOptions: { globals: globals.node } },
];
