import { expect, it } from "vitest";
import { findProblem } from "../findProblem.js";
import { toProblem } from "../toProblem.js";

it("finds a Problem whose JSON was encoded twice", () => {
  const problem = toProblem({ status: 429, steps: [{ status: "completed", id: "cus_1" }] });
  expect(findProblem(JSON.stringify(JSON.stringify({ problem })))).toEqual(problem);
});

it("finds a plain RFC 9457 document under `problem`, as a value or as text", () => {
  const result = { problem: { title: "The hall is full", status: 409 } };
  const expected = { kind: "conflict", title: "The hall is full" };
  expect([findProblem(result), findProblem(JSON.stringify(result))]).toMatchObject([expected, expected]);
});

it("finds it beside an error's other members, but not in a record or a success", () => {
  const problem = { title: "The hall is full", status: 409 };
  for (const beside of [{ requestId: "req_1" }, { ok: false, message: "Not booked" }])
    expect(findProblem({ problem, ...beside })).toMatchObject({ kind: "conflict" });
  for (const beside of [{ monitor: "Bookings" }, { jobId: "job_1" }, { ok: true }])
    expect(findProblem({ problem, ...beside })).toBeUndefined();
});

it("leaves a puzzle alone", () => {
  expect(findProblem({ problem: { title: "Two sums", status: "solved", type: "array" } })).toBeUndefined();
});
