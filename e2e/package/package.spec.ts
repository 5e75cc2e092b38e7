import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { KIT_SOURCES, sizeOf } from "../../bench/bundle.js";
import { compile } from "../support/compile.js";

const root = resolve(import.meta.dirname, "../..");
const read = (...path) => readFileSync(join(root, ...path), "utf8");
const filesIn = (folder, pattern) =>
  readdirSync(join(root, folder), { recursive: true }).filter((file) => pattern.test(file));

const BUDGETS = {
  ProblemView: 20_500,
  ProblemCard: 55_200,
  "a chat page": 66_800,
  "a guarded chat page": 43_300,
  "a page with the hooks": 70_100,
};

for (const [name, source] of Object.entries(KIT_SOURCES)) {
  test(`${name} stays within its size budget`, async () => {
    expect(await sizeOf(source)).toBeLessThan(BUDGETS[name]);
  });
}

test("the text helpers need no reader, and a card leaves them out", async () => {
  const helpers = 'export { fieldErrors, problemText } from "problem-ui/core";';
  expect(await sizeOf(helpers)).toBeLessThan(7000);
  const view = KIT_SOURCES.ProblemView;
  expect((await sizeOf(view + helpers)) - (await sizeOf(view))).toBeGreaterThan(100);
});

test('"use client" heads every built module that uses a hook or a context, and no server module', () => {
  const built = filesIn("dist", /\.js$/).map((file) => ({ file, code: read("dist", file) }));
  const isClient = ({ code }) => code.startsWith('"use client"');
  const usingHooks = built.filter(({ code }) =>
    /import {[^}]*\b(use[A-Z]|createContext)[^}]*} from "react"/.test(code),
  );
  expect(usingHooks.length).toBeGreaterThan(10);
  expect(usingHooks.filter((module) => !isClient(module)).map(({ file }) => file)).toEqual([]);
  expect(
    built.filter(isClient).filter(({ file }) => !/^(ui|query|chat)/.test(file) || /locales/.test(file)),
  ).toEqual([]);
});

test("/core and /server load in plain Node, with no other package", () => {
  const app = mkdtempSync(join(tmpdir(), "problem-ui-"));
  for (const entry of ["package.json", "dist"]) {
    cpSync(join(root, entry), join(app, "node_modules/problem-ui", entry), { recursive: true });
  }
  const script = `import { toProblem } from "problem-ui/core";
    import { problemResponse } from "problem-ui/server";
    console.log(String(problemResponse(toProblem({ status: 429 })).status));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: app,
    encoding: "utf8",
  });
  rmSync(app, { recursive: true });
  expect(output.trim()).toBe("429");
});

test("every example in the README and the docs compiles against the built package", () => {
  // The examples for other agent stacks are the recipes in e2e/stacks, and are compiled there.
  const pages = filesIn("docs", /\.md$/).filter((file) => file !== "agent-stacks.md");
  const examples = ["README.md", ...pages.map((file) => `docs/${file}`)].flatMap((page) =>
    [...read(page).matchAll(/```tsx?\n(.*?)```/gs)].map(([, code], index) => ({
      name: `${page.replace(/\W/g, "-")}-${index}.tsx`,
      code,
    })),
  );
  expect(examples.length).toBeGreaterThan(15);
  compile("doc-examples", examples);
});
