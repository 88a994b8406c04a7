import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/.terraform/", ".asunani/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "People's text and the model's must stay text: build elements instead.",
        })),
      ],
    },
  },
];
