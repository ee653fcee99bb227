import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Strings are only ever set as text: use make." })),
      ],
    },
  },
  { files: ["*.js"], languageOptions: { globals: globals.node } },
  { files: ["page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["worker/*.js"], languageOptions: { globals: globals.worker } },
];
