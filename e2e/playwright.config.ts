import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "./support/findBrowser.js";

const serve = (command: string, port: number) => ({
  // Playwright kills a server before it can remove Vite's lock file. The strict port already allows only one.
  command: `${command} --host 127.0.0.1 --port ${port} --strictPort --bypass-lock`,
  url: `http://127.0.0.1:${port}`,
  cwd: "..",
  // The scenarios expect the scripted model, whatever key the machine has.
  env: { OPENAI_API_KEY: "" },
});

const port = Number(process.env.E2E_PORT ?? 4610);
const storybook = serve("npx vite preview --outDir storybook-static", port);
const example = serve("npx vite examples/chat", port + 1);
const storedChat = serve("npx vite examples/stored-chat", port + 2);

export default defineConfig({
  outputDir: "../test-results",
  snapshotPathTemplate: "baselines/{arg}{ext}",
  // Other systems draw text differently. They still run every check that needs no baseline.
  ignoreSnapshots: process.platform !== "linux",
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: "dot",
  timeout: 60_000,
  expect: { timeout: 10_000, toHaveScreenshot: { threshold: 0.02, maxDiffPixels: 0 } },
  use: {
    locale: "en-GB",
    timezoneId: "UTC",
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
  projects: [
    { name: "package", testDir: "package" },
    { name: "firefox", testDir: "firefox", use: { baseURL: storybook.url } },
    { name: "matcher", testDir: "matcher" },
    { name: "page-tools", testDir: "page-tools" },
    { name: "storybook", testDir: "storybook", use: { baseURL: storybook.url } },
    { name: "example", testDir: "example", use: { baseURL: example.url } },
    { name: "stored-chat", testDir: "stored-chat", use: { baseURL: storedChat.url } },
  ],
  webServer: [storybook, example, storedChat],
});
