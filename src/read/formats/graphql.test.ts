import { expect, it } from "vitest";
import { findProblem } from "../findProblem.js";
import { createdBy, inSeconds, read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

const refused = { mug: null, userErrors: [{ field: ["colour"], message: "No such colour." }] };

it("claims no work for the fields of a query", async () => {
  const body = { data: { me: { id: "u1" }, feed: null }, errors: [{ message: "Later.", path: ["feed"] }] };
  const problem = await read(200, body, {}, { effect: "read" });
  expect([problem?.outcome, createdBy(problem)]).toEqual(["not_started", []]);
});

it("finds refusals in data that a client took out of its reply", () => {
  const problem = findProblem({ a: { mug: { id: "m_1" }, userErrors: [] }, b: refused });
  expect([problem?.kind, problem?.outcome, createdBy(problem)]).toEqual([
    "invalid_input",
    "partial",
    ["m_1"],
  ]);
});

it("takes a plain list of errors for a refusal only when nothing else came back", async () => {
  const errors = ["No such colour."];
  expect(await read(200, { data: { a: { __typename: "Added", mug: null, errors } } })).toMatchObject({
    detail: errors[0],
  });
  expect(await read(200, { data: { a: { mug: { id: "m_1" }, errors } } })).toBeUndefined();
});

it("is unsure when a client kept a field's error and dropped the data", () => {
  const errors = [{ message: "Not yours.", path: ["b"], extensions: { code: "FORBIDDEN" } }];
  expect([toProblem({ errors }).outcome, toProblem({ errors, data: { b: null } }).outcome]).toEqual([
    "unknown",
    "not_started",
  ]);
});

it("reads a query that never ran as a malformed call", async () => {
  expect(await read(200, { errors: [{ message: "No field mugg.", locations: [] }] })).toMatchObject({
    kind: "malformed_call",
    outcome: "not_started",
  });
});

it("works out Shopify's delay from the query's cost", async () => {
  const cost = { requestedQueryCost: 300, throttleStatus: { currentlyAvailable: 100, restoreRate: 50 } };
  const errors = [{ message: "Throttled", extensions: { code: "THROTTLED" } }];
  expect((await read(200, { errors, extensions: { cost } }))?.retryAt).toBe(inSeconds(4));
});
