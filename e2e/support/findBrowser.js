import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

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

function onPath(commands) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
}

/** Looks in the environment variable `setting`, on PATH and among Playwright's downloads, then tries apt. */
function find({ setting, commands, downloaded, debianPackage, advice }) {
  const found =
    process.env[setting] || onPath(commands) || (downloaded && existsSync(downloaded) && downloaded);
  if (found) return found;

  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    console.log(`No browser was found, so ${debianPackage} is being installed with apt.`);
    const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
    execFileSync("apt-get", ["update", "-qq"], options);
    execFileSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", debianPackage], options);
  }
  const installed = onPath(commands);
  if (!installed) throw new Error(`No browser was found. ${advice}, or set ${setting} to its executable.`);
  return installed;
}

export const findChromium = () =>
  find({
    setting: "CHROMIUM_PATH",
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    downloaded: chromium.executablePath(),
    debianPackage: "chromium",
    advice: "Run `npx playwright install chromium`",
  });

export const findFirefox = () =>
  find({
    setting: "FIREFOX_PATH",
    commands: ["firefox", "firefox-esr"],
    debianPackage: "firefox-esr",
    advice: "Install Firefox",
  });
