import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CHROMIUM_FLAGS, findChromium } from "../support/findBrowser.js";

const here = import.meta.dirname;
const root = resolve(here, "../..");
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });

test("npm installs the package beside peers that are too old for their own entries", {
  timeout: 180_000,
}, () => {
  const app = mkdtempSync(join(tmpdir(), "problem-ui-"));
  onTestFinished(() => rmSync(app, { recursive: true }));
  const tarball = run(root, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", app)
    .trim()
    .split("\n")
    .at(-1);
  const dependencies = {
    react: "18.2.0",
    ai: "5.0.299",
    "@tanstack/react-query": "4.36.1",
    "@playwright/test": "1.40.0",
    "problem-ui": `file:${tarball}`,
  };
  writeFileSync(join(app, "package.json"), JSON.stringify({ dependencies }));
  expect(run(app, "npm", "install", "--dry-run", "--strict-peer-deps", "--no-legacy-peer-deps")).toContain(
    "problem-ui",
  );
});

test("the matchers work in Playwright 1.50", () => {
  const installed = join(here, "node_modules/problem-ui");
  onTestFinished(() => rmSync(installed, { recursive: true }));
  for (const entry of ["package.json", "dist"])
    cpSync(join(root, entry), join(installed, entry), { recursive: true });
  process.env.LAUNCH_OPTIONS = JSON.stringify({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  const cli = join(here, "node_modules/@playwright/test/cli.js");
  expect(
    run(here, process.execPath, cli, "test", "matcher.spec.js", "--output", join(root, "test-results/peers")),
  ).toContain("1 passed");
});
