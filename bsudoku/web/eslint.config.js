import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc checks names, and knows the browser's
      curly: "error",
      eqeqeq: "error",
      "max-len": ["error", 100],
      "max-lines-per-function": ["error", 80],
      "no-var": "error",
      "prefer-const": "error",
      // Text never becomes markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
