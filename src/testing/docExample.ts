import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const root = resolve(import.meta.dirname, "../..");

/** Imports the example on a page of the docs that exports this name, exactly as a reader would paste it. */
export function docExample(page, name) {
  const examples = readFileSync(resolve(root, page), "utf8").matchAll(/```tsx?\n(.*?)```/gs);
  const [, code] = [...examples].find(([, code]) => new RegExp(`export \\w+ ${name}\\b`).test(code));
  const folder = resolve(root, "test-results/doc-runs");
  mkdirSync(folder, { recursive: true });
  writeFileSync(resolve(folder, `${name}.tsx`), code);
  return import(resolve(folder, `${name}.tsx`));
}
