import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: [".*/", "build/", "dist/", "runs/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Set text from pages and models as text." })),
      ],
    },
  },
  {
    // The welcome page runs shared/ too, so extension APIs are undefined there.
    files: ["extension/**/*.js"],
    ignores: ["extension/shared/**"],
    languageOptions: { globals: { chrome: "readonly" } },
  },
];
