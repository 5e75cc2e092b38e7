import { expect, it } from "vitest";
import { toProblem } from "../toProblem.js";

const errors = [{ message: "It broke.", path: ["b"], extensions: { code: "INTERNAL_SERVER_ERROR" } }];
const response = { status: 200, headers: {}, data: { a: { id: "mug_1" }, b: null }, errors };
const failureOf = (query: unknown) => Object.assign(new Error("It broke."), { request: { query }, response });

it.each([
  ["{ a { id } b }", "not_started"],
  ["# Mugs\n query Mugs { a { id } b }", "not_started"],
  [["{ a { id } }", "{ b }"], "not_started"],
  ["mutation { a { id } b }", "unknown"],
  ["query A { a } mutation B { b }", "unknown"],
  [["{ a { id } }", "mutation { b }"], "unknown"],
  ["DELETE FROM mugs", "unknown"],
])("reads the failure of %j as %s", (query, outcome) => {
  expect(toProblem(failureOf(query)).outcome).toBe(outcome);
});

it("gives way to a declared effect, and says nothing of the work before the query", () => {
  const failure = failureOf("{ a { id } b }");
  expect(toProblem(failure, { effect: "write" }).outcome).toBe("unknown");
  expect(toProblem(failure, { steps: [{ status: "completed", id: "cus_3" }] }).outcome).toBe("partial");
});
