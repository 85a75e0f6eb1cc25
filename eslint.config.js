import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "fuzz/", "results/"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
