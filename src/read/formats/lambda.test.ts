import { expect, it } from "vitest";
import { findProblem } from "../findProblem.js";

const invoked = (payload: object) => ({
  StatusCode: 200,
  FunctionError: "Unhandled",
  Payload: new TextEncoder().encode(JSON.stringify(payload)),
});

it("reads what the function threw, and takes no refusal inside for its outcome", () => {
  expect(findProblem(invoked({ errorType: "Error", errorMessage: "HTTP 404: No such mug" }))).toMatchObject({
    kind: "not_found",
    detail: "No such mug",
    outcome: "unknown",
  });
});

it("withholds a bug's message", () => {
  const problem = findProblem(invoked({ errorType: "TypeError", errorMessage: "mugs takes a list" }));
  expect([problem?.kind, problem?.detail]).toEqual(["unexpected", undefined]);
});
