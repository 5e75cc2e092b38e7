import { describe, expect, it, vi } from "vitest";
import { findProblem } from "./findProblem.js";
import { readResult } from "./readFailure.js";
import { readProblem } from "./readProblem.js";
import { read } from "./testing/replies.js";
import { toProblem } from "./toProblem.js";

const encode = (text: string) => new TextEncoder().encode(text);

describe("a success", () => {
  it.each(
    [
      null,
      0,
      "Error: this file is about errors",
      '{"error":"the text of a file"}',
      { problem: "Prove that 7 is prime" },
      { id: "run-4", problem: toProblem({ status: 500 }) },
      { id: "job-4", status: "failed", error: "Disk full" },
      { job: "backup", status: "failed", error: "Disk full" },
      { state: "failed", error: { message: "Disk full" } },
      { paymentId: "p", status: "failed", reason: "declined" },
      { name: "lint", success: false, duration: 3 },
      { level: "error", status: 500, message: "GET /cart" },
      [{ level: "error", message: "GET /cart", error: "timeout" }],
      [{ url: "https://shop.test/cart", status: 500, timestamp: 1 }],
      { entries: [{ message: "GET /cart", error: "timeout" }] },
      { results: [{ id: 1, status: "failed", error: "Disk full" }] },
      { valid: false, errors: ["Line 3 has no end"] },
      { errors: [{ title: "Crash", count: 3 }], total: 1 },
      { errors: 3, warnings: 1 },
      { mean: 10, error: 2 },
      { passed: ["a"], failed: ["b"] },
      { created: [{ id: "a", status: "ok" }], failed: [] },
      { code: "500", title: "Advanced physics" },
      { stdout: "", exitCode: 1, error: "No match" },
      { success: true, errors: [], result: {} },
      { errcode: 0, errmsg: "ok" },
      { data: { id: 1, errors: ["An old one"] } },
      { data: {}, error: { code: "ok", message: "" } },
    ].map((value) => [value]),
  )("is not mistaken in %j", (value) => {
    expect(findProblem(value)).toBeUndefined();
  });

  it("stays readable", async () => {
    const response = Response.json({ id: 1 });
    expect(await readProblem(response)).toBeUndefined();
    expect(await response.json()).toEqual({ id: 1 });
  });

  it.each([
    ["text/event-stream", ""],
    ["application/x-ndjson", '{"a":1}\n'],
    ["application/json", "Hello"],
    ["text/plain", ""],
  ])("is not waited for when it streams as %s", async (type, start) => {
    vi.useFakeTimers();
    const body = new ReadableStream({ start: (controller) => controller.enqueue(encode(start)) });
    const done = vi.fn();
    void readProblem(new Response(body, { headers: { "content-type": type } })).then(done);
    await vi.advanceTimersByTimeAsync(100);
    vi.useRealTimers();
    expect(done).toHaveBeenCalledWith(undefined);
  });
});

describe("a failure that resolved", () => {
  it.each([
    { error: "No such order", orderId: 4 },
    { status: "error", message: "No such order", orderId: 4 },
    { success: false },
    { "Error Message": "No such symbol" },
    { id: "a", success: false, errors: [{ message: "Too long" }] },
    { errcode: 7, errmsg: "Bad ticket" },
    { data: null, error: { message: "No rows" } },
    { type: "error", errorText: "Stream broke" },
    {
      type: "web_fetch_tool_result",
      content: { type: "web_fetch_tool_result_error", error_code: "url_not_allowed" },
    },
  ])("is found in %j, as a value and as a 200", async (value) => {
    expect(findProblem(value)).toEqual(toProblem(value));
    expect(await read(200, value)).toEqual(toProblem(value));
  });
});

it("finds the failure in a polyfill's Response, which has no stream", async () => {
  const response = { status: 429, headers: new Headers(), bodyUsed: false, clone: () => response };
  expect((await readResult(response))?.kind).toBe("rate_limited");
});

describe("limits", () => {
  it("stops reading an endless error body, and lets go of it", async () => {
    const cancel = vi.fn();
    const body = new ReadableStream({
      pull: (controller) => controller.enqueue(encode("no ".repeat(9999))),
      cancel,
    });
    const problem = await readProblem(new Response(body, { status: 400 }));
    expect(problem).toMatchObject({ kind: "invalid_input", truncated: true });
    expect(problem?.detail?.length).toBeLessThanOrEqual(2000);
    expect(cancel).toHaveBeenCalled();
  });

  it("gives up on a stalled error body after five seconds", async () => {
    vi.useFakeTimers();
    const pending = readProblem(new Response(new ReadableStream(), { status: 429 }));
    await vi.advanceTimersByTimeAsync(5000);
    vi.useRealTimers();
    expect(await pending).toMatchObject({ kind: "rate_limited", truncated: true });
  });

  it("goes by the status when the body is already used", async () => {
    const response = new Response("Later.", { status: 429 });
    await response.text();
    expect(await readProblem(response)).toMatchObject({ kind: "rate_limited" });
  });

  it.each([
    ['{"error":', "}"],
    ["[", "]"],
  ])("survives 100,000 levels of %s", async (open, close) => {
    expect(await read(400, `${open.repeat(100_000)}1${close.repeat(100_000)}`)).toMatchObject({
      status: 400,
      truncated: true,
    });
  });

  it.each(["a", " ", "a.", "at ", "token=", '{"', "<a ", "SELECT ", "/a", "://a:"])(
    "survives a mebibyte of %j",
    async (unit) => {
      const text = unit.repeat(2 ** 20 / unit.length);
      expect(JSON.stringify(toProblem({ status: 400, title: text, errors: [text] })).length).toBeLessThan(
        10_000,
      );
      expect((await read(400, text))?.kind).toBe("invalid_input");
    },
  );

  it("keeps 100,000 steps, and the outcome of those that it drops", () => {
    const rows = Array.from({ length: 100_001 }, (_, id) => ({ id, ok: id < 100_000, error: "It broke." }));
    const problem = toProblem(rows);
    expect([problem.steps?.length, problem.outcome, problem.truncated]).toEqual([100_000, "unknown", true]);
  });

  it("keeps 200 field errors", () => {
    const problem = toProblem({
      errors: Array.from({ length: 300 }, (_, index) => ({ field: `f${index}` })),
    });
    expect([problem.errors?.length, problem.truncated]).toEqual([200, true]);
  });
});
