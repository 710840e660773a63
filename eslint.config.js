import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    files: ["**/*.ts", "www/**/*.js"],
    languageOptions: { parserOptions: { project: ["tsconfig.json", "tsconfig.scripts.json", "tsconfig.workers.json"] } },
    // An assertion that is not awaited passes whatever happens.
    rules: { "@typescript-eslint/no-floating-promises": "error", "@typescript-eslint/await-thenable": "error" },
  },
  // These are classic scripts, whose names at the top are shared.
  { files: ["www/**/*.js"], languageOptions: { sourceType: "script" } },
  // The type checker knows each script's globals.
  { rules: { "no-undef": "off" } },
];
