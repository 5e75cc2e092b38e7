import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const read = (...path) => readFileSync(join(import.meta.dirname, ...path), "utf8");

test("the guide's examples are the recipes that are compiled and tested here", () => {
  const recipes = readdirSync(join(import.meta.dirname, "recipes"), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !/(?:app|work)\.ts$/.test(file))
    .map((file) => read("recipes", file));
  const examples = [...read("../../docs/agent-stacks.md").matchAll(/```tsx?\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  expect(examples.sort()).toEqual(recipes.sort());
});
