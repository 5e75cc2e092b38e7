import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "@playwright/test";
import { expect } from "../../src/playwright/index.js";

const root = resolve(import.meta.dirname, "../..");
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, env, encoding: "utf8" });

const SOURCES = {
  "a packed tarball": (folder) =>
    join(folder, npm(root, "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1)),
  // This installs what is committed, and builds it through `prepare`.
  "a git URL": () => `git+${pathToFileURL(root)}`,
};

let port = 4620;
for (const [source, specifierIn] of Object.entries(SOURCES)) {
  for (const app of ["vite-app", "next-app"]) {
    const url = `http://127.0.0.1:${port++}`;

    test(`${source} installs into ${app} and shows a card`, async ({ page, request }) => {
      const folder = mkdtempSync(join(tmpdir(), "problem-ui-"));
      cpSync(join(import.meta.dirname, app), folder, { recursive: true });
      npm(folder, "install", specifierIn(folder));
      npm(folder, "run", "build");
      const args = ["start", "--", "--port", new URL(url).port];
      const server = spawn("npm", args, { cwd: folder, env, detached: true, stdio: "ignore" });
      try {
        await expect(() => request.get(url)).toPass({ timeout: 60_000 });
        const complaints = [];
        page.on(
          "console",
          (message) => /error|warning/.test(message.type()) && complaints.push(message.text()),
        );
        page.on("pageerror", (error) => complaints.push(error.message));
        await page.goto(url);

        const card = page.locator("[data-problem]");
        await expect(card.getByRole("timer")).toContainText("in 10 Minuten");
        await expect(card).toHaveCSS("border-radius", "12px");
        await expect(card).toShowProblem({ outcome: "unknown", createdIds: ["cus_1"] });
        await card.getByRole("group").getByRole("button").first().click();
        await expect(card).toShowProblem({ outcome: "completed" });
        expect(complaints).toEqual([]);
      } finally {
        process.kill(-server.pid);
        rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      }
    });
  }
}
