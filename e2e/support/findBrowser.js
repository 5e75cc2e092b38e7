import { chromium } from "@playwright/test";
import { findProgram } from "./findProgram.js";

export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  // With these, text is drawn the same whatever the machine's font settings.
  "--font-render-hinting=none",
  "--disable-lcd-text",
  "--disable-partial-raster",
];

export const findChromium = () =>
  findProgram({
    setting: "CHROMIUM_PATH",
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    downloaded: chromium.executablePath(),
    debianPackage: "chromium",
    advice: "Run `npx playwright install chromium`",
  });

export const findFirefox = () =>
  findProgram({
    setting: "FIREFOX_PATH",
    commands: ["firefox", "firefox-esr"],
    debianPackage: "firefox-esr",
    advice: "Install Firefox",
  });
