import { defineConfig } from "@playwright/test";
import config from "../playwright.config.js";

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  workers: 1,
  timeout: 900_000,
  use: config.use,
});
