import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "src/generated"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.nodeBuiltin },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  // What ships must also run where Node's globals are missing.
  {
    files: ["src/**/*.js"],
    ignores: ["src/platform/node.js"],
    rules: {
      "no-restricted-globals": ["error", "Buffer", "process"],
      "no-restricted-imports": ["error", { patterns: ["node:*"] }],
    },
  },
];
