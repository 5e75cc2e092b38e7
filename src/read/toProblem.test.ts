import { describe, expect, it } from "vitest";
import { ProblemError } from "../problem/ProblemError.js";
import type { Problem, Step } from "../problem/problem.js";
import { findProblem } from "./findProblem.js";
import { readFailure } from "./readFailure.js";
import { read } from "./testing/replies.js";
import { toProblem } from "./toProblem.js";

const UNEXPECTED = {
  type: "about:blank",
  kind: "unexpected",
  recovery: "human_decision",
  duration: "unknown",
  outcome: "unknown",
};

describe("a thrown value", () => {
  const cycle: Record<string, unknown> = {};
  Object.assign(cycle, { error: cycle, data: cycle, errors: [cycle, cycle] });
  const selfCaused = new Error("");
  selfCaused.cause = selfCaused;
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  const throwing = {
    get message() {
      throw new Error("No.");
    },
  };

  it.each(
    Object.entries({
      null: null,
      number: 3,
      symbol: Symbol(),
      function: () => {},
      cycle,
      selfCaused,
      throwing,
      revoked: revoked.proxy,
    }).map(([name, value]) => [name, () => value] as const),
  )("gives a plain Problem for %s", async (_name, value) => {
    expect(toProblem(value(), { tool: "ship" })).toMatchObject({ ...UNEXPECTED, tool: "ship" });
    expect(await readFailure(value())).toMatchObject(UNEXPECTED);
  });

  it("keeps a plain message, except when strict", () => {
    for (const failure of ["The van is full.", new Error("The van is full.")]) {
      expect(toProblem(failure).detail).toBe("The van is full.");
      expect(toProblem(failure, { strict: true })).toEqual(UNEXPECTED);
    }
  });

  it.each([
    [{ status: 409 }, undefined],
    [{ statusCode: 503 }, undefined],
    [{ code: 404 }, undefined],
    [{ status: 409, code: "van_full", expose: false }, undefined],
    [{ status: 409, expose: true }, "The van is full."],
    [{ status: 409, code: "van_full" }, "The van is full."],
    [{ status: 409, headers: {} }, "The van is full."],
    [{ status: 409, message: '{"error":{"message":"The van is full."}}' }, "The van is full."],
  ])("needs more than a status to keep a message when strict: %j", (members, detail) => {
    const failure = Object.assign(new Error("The van is full."), members);
    for (const thrown of [failure, new Error("Could not load", { cause: failure })]) {
      const problem = toProblem(thrown, { strict: true });
      expect([problem.kind, problem.detail]).toEqual([toProblem(failure).kind, detail]);
    }
  });

  it.each([
    new TypeError("van.load takes a parcel"),
    new Error("An error occurred."),
    Object.assign(new Error("Access denied for root"), { code: "ER_ACCESS_DENIED_ERROR", errno: 1045 }),
    "Error: boom\n    at load (/srv/van.js:3:9)",
    "parcel.weigh is not a function",
    'insert violates foreign key constraint "parcels_van_fk"',
  ])("withholds %s", (failure) => {
    expect(toProblem(failure)).toEqual(UNEXPECTED);
  });

  it.each(["Failed to fetch", "Load failed", "NetworkError when attempting to fetch resource."])(
    "reads a browser's %j as a lost connection",
    (message) => {
      expect(toProblem(new TypeError(message))).toEqual({
        ...UNEXPECTED,
        kind: "network",
        recovery: "retry_later",
        duration: "temporary",
      });
    },
  );

  it("reads a protocol timeout as a write that may have landed", () => {
    expect(toProblem({ code: -32001, message: "Request timeout" })).toMatchObject({
      kind: "timeout",
      outcome: "unknown",
    });
  });
});

describe("a stored Problem", () => {
  const stored: Problem = {
    type: "https://post.test/full",
    title: "Not found",
    detail: "The van is full.",
    status: 500,
    instance: "/runs/8",
    kind: "busy",
    code: "van_full",
    tool: "ship",
    operation: "Ship parcels",
    recovery: "prerequisite",
    duration: "unknown",
    outcome: "partial",
    retryAt: "2031-03-04T09:00:00Z",
    dailyCap: true,
    steps: [
      { label: "Label", status: "completed", id: "lbl_1", href: "https://post.test/l/1" },
      { status: "failed", detail: "No room." },
    ],
    moreSteps: true,
    errors: [{ pointer: "/van", detail: "Too small", code: "size", expected: "a lorry", allowed: ["lorry"] }],
    scopes: ["vans:book"],
    choices: [{ value: "rail", label: "By rail" }],
    prerequisite: { tool: "book_van", label: "Book a van" },
    actions: [{ kind: "do_prerequisite", href: "/vans" }, { kind: "request_access" }, { kind: "skip" }],
    reference: "req_8",
    extensions: { free: [0, null] },
    truncated: true,
  };
  const text = JSON.stringify(stored);

  it.each(
    Object.entries({
      itself: stored,
      "{ problem, result }": { problem: stored, result: [1] },
      "a ProblemError": new ProblemError(stored),
      "JSON text": text,
      "a message": new Error(text),
      "MCP text": { isError: true, content: [{ type: "text", text }] },
      "MCP structured content": {
        isError: true,
        content: [{ type: "text", text: "Sorry." }],
        structuredContent: { problem: stored },
      },
      "MCP metadata": { content: [], _meta: { "problem-ui/problem": stored } },
    }),
  )("keeps every member through %s", (_name, carrier) => {
    expect(toProblem(carrier, { strict: true })).toStrictEqual(stored);
    expect(findProblem(carrier)).toStrictEqual(stored);
  });

  it("keeps every member through a response", async () => {
    expect(await read(500, stored, { "retry-after": "60" })).toStrictEqual(stored);
  });

  it("is still checked and redacted", () => {
    const tampered = {
      ...stored,
      detail: "Use password=abc",
      attempts: "many",
      steps: [{ status: "completed", href: "javascript:go()" }],
    };
    expect(toProblem(tampered)).toStrictEqual({
      ...stored,
      detail: "Use password=[redacted]",
      steps: [{ status: "completed" }],
    });
  });

  it("says what the caller declared, and what has happened since, only on the caller's own word", async () => {
    const own: Problem = {
      ...stored,
      idempotent: true,
      effectDeclared: true,
      inputSummary: [{ pointer: "/van", value: "Blue" }],
      settled: "skipped",
      attempts: 2,
      autoRetry: { state: "waiting", maxAttempts: 3 },
      inFlight: true,
      notSent: { reason: "changed", changes: [{ pointer: "/van", value: "Blue", was: "Red" }] },
      missingId: 0,
      selfAnswered: true,
    };
    expect([toProblem(own), toProblem(new ProblemError(own))]).toEqual([own, own]);
    const others = [
      toProblem(JSON.stringify(own)),
      toProblem({ problem: own }),
      findProblem(own),
      await read(500, own, {}, { method: undefined }),
    ];
    for (const problem of others) expect(problem).toEqual(stored);
    expect(toProblem(own, { effect: "write" }).idempotent).toBeUndefined();
  });

  it("takes no reply's word for it that a write was a read", async () => {
    const claim = { ...toProblem({ status: 429 }), readOnly: true };
    const problems = [await read(429, claim), findProblem(claim), toProblem(claim, { effect: "write" })];
    expect(problems.map((problem) => problem?.readOnly)).toEqual([undefined, undefined, undefined]);
  });

  it("stays read-only only where that hides no work", () => {
    const page: Step = { label: "Page 1", status: "completed" };
    const aRead = toProblem({ status: 502 }, { effect: "read", steps: [{ ...page, id: "p1" }] });
    expect(aRead).toMatchObject({ readOnly: true, outcome: "not_started" });
    expect(aRead.steps).toEqual([page]);
    expect(toProblem(aRead)).toEqual(aRead);
    for (const problem of [
      toProblem(aRead, { effect: "write" }),
      toProblem({ ...aRead, steps: [{ ...page, id: "p1" }] }),
    ]) {
      expect([problem.readOnly, problem.outcome]).toEqual([undefined, "partial"]);
    }
  });

  it("takes the context's names, and its steps first", () => {
    const steps: Step[] = [{ status: "completed", id: "ord_1" }];
    expect(toProblem(stored, { tool: "post", steps })).toMatchObject({
      tool: "post",
      operation: stored.operation,
      steps: [...steps, ...(stored.steps ?? [])],
    });
    expect([429, 504].map((status) => toProblem({ status }, { steps }).outcome)).toEqual([
      "partial",
      "unknown",
    ]);
  });
});

it.each(["Stream response body read failed", "Exceeded maximum SSE reconnection attempts (5)"])(
  "reads a chat client's %j as a lost connection",
  (message) => {
    expect(toProblem(new Error(message))).toMatchObject({ kind: "network", outcome: "unknown" });
  },
);

it("does not believe the AI SDK's retry flag about a spent quota that Mastra passes on as text", () => {
  const error = { name: "AI_APICallError", statusCode: 429, isRetryable: true, code: "insufficient_quota" };
  expect(toProblem(JSON.stringify(error))).toMatchObject({ kind: "out_of_credit", duration: "permanent" });
});
