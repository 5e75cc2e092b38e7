import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { findProblem, readProblem, toProblem } from "../core.js";
import { anyProblem } from "../problem/testing/anyProblem.js";
import { listen } from "../testing/listen.js";
import { mcpErrorResult, problemResponse, validationProblem } from "./index.js";

const anyReadProblem = fc
  .tuple(
    fc.oneof(anyProblem, fc.jsonValue({ maxDepth: 2 })),
    fc.constantFrom(undefined, "read", "write", "idempotent"),
  )
  .map(([input, effect]) => toProblem(input, { effect }));
const SEEDED = { seed: 9457, numRuns: 400 };
const contextFor = ({ readOnly }) => ({ effect: readOnly && "read" });
const received = ({ idempotent: _declared, attempts: _since, ...said }) => said;

test("a response reads back as an equal Problem, apart from the caller's own members", async () => {
  let sent;
  const url = await listen(() => problemResponse(sent));
  await fc.assert(
    fc.asyncProperty(anyReadProblem, async (problem) => {
      sent = problem;
      expect(await readProblem(await fetch(url), contextFor(problem))).toEqual(received(problem));
    }),
    SEEDED,
  );
});

test("so does an MCP result, from its _meta or from its text alone", () => {
  fc.assert(
    fc.property(anyReadProblem, (problem) => {
      const { _meta, ...rest } = JSON.parse(JSON.stringify(mcpErrorResult(problem)));
      expect(findProblem({ ...rest, _meta }, contextFor(problem))).toEqual(received(problem));
      expect(findProblem(rest, contextFor(problem))).toEqual(received(problem));
    }),
    SEEDED,
  );
});

test("has the status, the type and a Retry-After that is rounded up", () => {
  const now = Date.parse("2027-01-02T12:00:00Z");
  const response = problemResponse(
    { type: "about:blank", kind: "rate_limited", retryAt: "2027-01-02T12:00:02.100Z" },
    { now },
  );
  expect(response.status).toBe(429);
  expect(Object.fromEntries(response.headers)).toEqual({
    "content-type": "application/problem+json",
    "retry-after": "3",
  });
});

test("an exception goes to the log, and the response has only its reference", async () => {
  const onError = vi.fn();
  const error = new Error("The vault phrase is otter-lantern");
  const response = problemResponse(error, { onError });
  const body = await response.json();
  expect(response.status).toBe(500);
  expect(JSON.stringify(body)).not.toContain("otter");
  expect(onError).toHaveBeenCalledExactlyOnceWith(
    error,
    expect.objectContaining({ reference: body.reference }),
  );
});

test("a provider's refusal of the operator's key is a 502, and its words go only to the log", async () => {
  const onError = vi.fn();
  const error = Object.assign(new Error("Incorrect API key provided: otter"), { status: 401 });
  const response = problemResponse(error, { onError });
  const body = await response.json();
  expect([response.status, body.status, body.kind]).toEqual([502, 502, "bad_credentials"]);
  expect(JSON.stringify(body)).not.toContain("otter");
  expect(onError).toHaveBeenCalledOnce();
  expect([problemResponse(toProblem(error)).status, problemResponse({ status: 401 }).status]).toEqual([
    502, 401,
  ]);
});

test.each([
  ["Zod 4", z],
  ["Zod 3", z3],
])(
  "%s issues become one 422 that names every field and no value",
  async (_, { object, array, number, enum: oneOf }) => {
    const schema = object({ plan: oneOf(["free", "team"]), items: array(object({ qty: number() })) });
    const { issues } = await schema["~standard"].validate({
      plan: "otter-plan",
      items: [{ qty: "otter-qty" }],
    });
    const response = problemResponse(validationProblem(issues));
    const body = await response.json();
    expect(response.status).toBe(422);
    expect(body.errors.map(({ pointer }) => pointer)).toEqual(["/plan", "/items/0/qty"]);
    expect(body.errors[1].detail).toMatch(/expected number/i);
    expect(JSON.stringify(body)).not.toContain("otter");
  },
);

test("Valibot's and ArkType's ways of quoting a value are left out", () => {
  const { errors } = validationProblem([
    {
      message: 'Invalid email: Received "otter@"',
      path: [{ key: "email", value: "otter@" }],
      input: "otter@",
    },
    { message: 'Invalid type: Expected number but received "otter"', path: [{ key: "age" }] },
    { message: 'pin must be matched by ^\\d+$ (was "otter")', path: ["pin"] },
  ]);
  expect(errors).toEqual([
    { pointer: "/email", detail: "Invalid email" },
    { pointer: "/age", detail: "Invalid type: Expected number" },
    { pointer: "/pin", detail: "pin must be matched by ^\\d+$" },
  ]);
});
