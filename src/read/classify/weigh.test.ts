import { describe, expect, it } from "vitest";
import type { Rule } from "../context.js";
import { findProblem } from "../findProblem.js";
import { read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

describe("host rules", () => {
  const rules: Rule[] = [
    ({ body }) => ((body as { deep: { no: string } }).deep.no ? {} : undefined),
    ({ code }) => (code === "E17" ? { kind: "out_of_credit", title: "No stamps left" } : undefined),
    ({ body }) =>
      (body as { rc?: number }).rc === 8 ? { kind: "busy", detail: "Locked, password=abc" } : undefined,
  ];

  it("outrank every other sign, and one that throws is passed over", async () => {
    const problem = await read(429, { code: "E17", retryable: true }, { "retry-after": "5" }, { rules });
    expect(problem).toMatchObject({ kind: "out_of_credit", title: "No stamps left", duration: "permanent" });
    expect(problem).not.toHaveProperty("retryAt");
  });

  it("find a failure in a shape of the host's own, and are redacted like the rest", async () => {
    const expected = { kind: "busy", detail: "Locked, password=[redacted]" };
    expect(await read(200, { rc: 8 }, {}, { rules })).toMatchObject(expected);
    expect(findProblem({ rc: 8 }, { rules })).toMatchObject(expected);
    expect(findProblem({ rc: 0, code: "E17" }, { rules })).toBeUndefined();
  });

  it("apply to each row of a batch", () => {
    const rows = [
      { ok: true, id: "a" },
      { ok: false, error: "E17" },
    ];
    expect(findProblem(rows, { rules })).toMatchObject({ kind: "out_of_credit", outcome: "partial" });
  });

  it("cannot declare a write harmless", () => {
    const reckless = (() => ({
      idempotent: true,
      readOnly: true,
      settled: "fixed",
      outcome: "not_started",
    })) as Rule;
    expect(Object.keys(toProblem({ status: 500 }, { rules: [reckless] }))).toEqual([
      "type",
      "status",
      "kind",
      "recovery",
      "duration",
      "outcome",
    ]);
  });
});

describe("a rule that says success", () => {
  const rules: Rule[] = [
    ({ code }) => (code === "already_member" ? "success" : undefined),
    ({ body }) => ((body as { gauge?: string }).gauge ? "success" : undefined),
  ];
  const already = { ok: false, error: "already_member" };

  it("clears a result or a reply that only looks like a failure", async () => {
    const reading = { gauge: "boiler", error: "low pressure" };
    expect(findProblem(reading)).toBeDefined();
    expect([findProblem(reading, { rules }), await read(200, reading, {}, { rules })]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it("clears a failure by its code, whatever the status", async () => {
    expect([findProblem(already, { rules }), await read(409, already, {}, { rules })]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it("clears one row of a batch, and never the others with it", () => {
    const done = { ok: true, id: "a" };
    expect(findProblem([done, already], { rules })).toBeUndefined();
    expect(findProblem([already, { ok: false, error: "invalid_email" }], { rules })).toMatchObject({
      kind: "invalid_input",
      outcome: "partial",
      steps: [{ status: "completed" }, { status: "failed" }],
    });
  });

  it("does not clear a batch in which another row is in doubt", () => {
    const rows = [already, { id: "b", status: "pending" }];
    expect(findProblem(rows, { rules })?.outcome).toBe("unknown");
  });

  it("leaves toProblem to give a Problem", () => {
    expect(toProblem(already, { rules })).toEqual(toProblem(already));
  });
});
