import js from "@eslint/js";

const markup = "Text must stay text: build elements with dom.js.";

export default [
  js.configs.recommended,
  {
    rules: {
      // TypeScript reports unknown names, and knows those of the browser and of Node.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: markup,
        })),
      ],
    },
  },
];
