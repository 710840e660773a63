import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    files: ["**/*.ts", "www/**/*.js"],
    languageOptions: { parserOptions: { project: ["tsconfig.json", "tsconfig.workers.json"] } },
    // An assertion that is not awaited passes whatever happens.
    rules: { "@typescript-eslint/no-floating-promises": "error", "@typescript-eslint/await-thenable": "error" },
  },
  // The type checker knows each script's globals.
  { rules: { "no-undef": "off" } },
];
