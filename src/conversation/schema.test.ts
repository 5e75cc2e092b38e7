import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DURATIONS, OUTCOMES, RECOVERIES } from "../problem/isProblem.js";
import { KINDS } from "../problem/kinds.js";
import { en } from "../problem/locales/en.js";
import { anyProblem } from "../problem/testing/anyProblem.js";
import { findProblem } from "../read/findProblem.js";
import schema from "./schema.json";

const fits = new Ajv().compile(schema);
const { kind, recovery, duration, outcome } = schema.$defs.Problem.properties;

test("its words are the kit's own", () => {
  expect(kind.enum).toEqual(Object.keys(KINDS));
  expect(new Set(recovery.enum)).toEqual(new Set(RECOVERIES));
  expect([duration.enum, outcome.enum]).toEqual([DURATIONS, OUTCOMES]);
  // Each action has advice or a label, by its name.
  expect(schema.$defs.ActionKind.enum.filter((action) => !(`action.${action}` in en))).toEqual([]);
});

test("any Problem fits, and one with a member of the wrong type does not", () => {
  fc.assert(
    fc.property(anyProblem, (problem) => fits({ problem })),
    { seed: 1 },
  );
  expect(fits({ problem: { status: "429" } })).toBe(false);
  expect(fits({ problem: { steps: [{ status: "done" }] } })).toBe(false);
});

test.each([
  { status: 404, title: "No such customer" },
  { status: 429, detail: "Slow down." },
  { status: 503, type: "about:blank" },
  { type: "https://example.com/problems/closed", title: "The shop is closed" },
])("the plain document %j fits, and is a failure however often it is encoded", (problem) => {
  const json = JSON.stringify({ problem });
  expect(fits({ problem })).toBe(true);
  for (const result of [{ problem }, json, JSON.stringify(json)])
    expect(findProblem(result)).toMatchObject(problem);
});
