import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "../../support/findBrowser.js";
import { NO_TELEMETRY } from "../quiet.js";

Object.assign(process.env, NO_TELEMETRY);

export default defineConfig({
  outputDir: "../../../test-results/stacks",
  workers: 1,
  reporter: "dot",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS } },
});
