import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  // The type checker knows each script's globals.
  { rules: { "no-undef": "off" } },
];
