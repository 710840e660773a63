import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/browsers.ts";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  reporter: "list",
  use: { launchOptions, locale: "en-GB", viewport: { width: 1400, height: 900 } },
});
