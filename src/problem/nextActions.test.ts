import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { KINDS } from "./kinds.js";
import { nextActions } from "./nextActions.js";
import { settle } from "./settle.js";
import { anyProblem, SEEDED } from "./testing/anyProblem.js";

const kindsOf = (problem) => nextActions(problem).map(({ kind }) => kind);
const of = (kind, members = {}) => ({
  type: "about:blank",
  kind,
  ...KINDS[kind],
  outcome: "not_started",
  ...members,
});
const holds = (property) => fc.assert(fc.property(anyProblem, property), SEEDED);

describe("for any problem", () => {
  test("there are two or three different actions, and escalate is one", () =>
    holds((problem) => {
      const kinds = kindsOf(problem);
      expect([2, 3]).toContain(new Set(kinds).size);
      expect(kinds).toHaveLength(new Set(kinds).size);
      expect(kinds).toContain("escalate");
    }));

  test("retry is offered only when nothing was or may have been done", () =>
    holds((problem) => {
      if (!kindsOf(problem).includes("retry")) return;
      expect(problem.duration).not.toBe("permanent");
      expect(problem.steps?.filter(({ status, id }) => status === "completed" && id) ?? []).toEqual([]);
      expect(problem.idempotent ? ["not_started", "unknown"] : ["not_started"]).toContain(problem.outcome);
    }));

  test("resume is never offered for a permanent or completed problem, or beside retry", () =>
    holds((problem) => {
      if (!kindsOf(problem).includes("resume")) return;
      expect(problem.duration).not.toBe("permanent");
      expect(problem.outcome).not.toBe("completed");
      expect(kindsOf(problem)).not.toContain("retry");
    }));

  test("an unknown outcome leads with a check and offers no repeat", () =>
    holds((problem) => {
      if (problem.outcome === "unknown" && !problem.idempotent) {
        expect(kindsOf(problem)).toEqual(["check_status", "escalate"]);
      }
    }));

  test("answering and fixing always lead to a repeat, unless the work is complete", () =>
    holds((problem) => {
      const settled = settle(settle(problem, { status: "not_started" }), { status: "fixed" });
      if (settled.outcome !== "completed") expect(kindsOf(settled).join()).toMatch(/retry|resume/);
    }));

  test("a link never stands in for a repeat", () =>
    holds((problem) => {
      expect(nextActions(problem).filter(({ kind, href }) => href && /retry|resume/.test(kind))).toEqual([]);
    }));
});

test.each([
  ["a rate limit", of("rate_limited"), ["retry", "escalate"]],
  ["a rate limit in a tool", of("rate_limited", { tool: "search" }), ["retry", "skip", "escalate"]],
  ["an outage that a client has already retried", of("unavailable", { attempts: 3 }), ["retry", "escalate"]],
  ["an unrecognised failure of a read", of("unexpected", { readOnly: true }), ["retry", "escalate"]],
  [
    "an unrecognised failure that keeps coming back",
    of("unexpected", { attempts: 3 }),
    ["escalate", "retry"],
  ],
  [
    "a form in which no step has run",
    of("network", { steps: [{ status: "not_started" }] }),
    ["retry", "escalate"],
  ],
  [
    "a form in which one has",
    of("network", { steps: [{ status: "completed" }] }),
    ["resume", "skip", "escalate"],
  ],
  ["a daily cap", of("rate_limited", { dailyCap: true }), ["fix_account", "retry", "escalate"]],
  [
    "a daily cap in a tool",
    of("rate_limited", { dailyCap: true, tool: "search" }),
    ["skip", "retry", "escalate"],
  ],
  [
    "a daily cap in a tool that is half done",
    of("rate_limited", { dailyCap: true, tool: "bill", steps: [{ status: "completed" }] }),
    ["fix_account", "resume", "escalate"],
  ],
  [
    "a daily cap with a known reset",
    of("rate_limited", { dailyCap: true, retryAt: "2030-01-02T00:00:00.000Z" }),
    ["retry", "escalate"],
  ],
  ["a refusal by policy", of("restricted", { actions: [{ kind: "sign_in" }] }), ["skip", "escalate"]],
  [
    "a remedy that the source names",
    of("unexpected", { actions: [{ kind: "fix_account" }] }),
    ["fix_account", "retry", "escalate"],
  ],
  ["a fixed cause", settle(of("forbidden"), { status: "fixed" }), ["retry", "escalate"]],
])("%s", (_, problem, expected) => {
  expect(kindsOf(problem)).toEqual(expected);
});

describe("settle", () => {
  const steps = [
    { label: "A", status: "unknown", detail: "Timed out" },
    { label: "B", status: "unknown" },
  ];
  const parallel = of("timeout", { outcome: "unknown", steps });

  test("one step's answer leaves the other in doubt", () => {
    const settled = settle(parallel, { status: "completed", id: "a_1", step: 0 });
    expect(settled.steps).toEqual([{ label: "A", status: "completed", id: "a_1" }, steps[1]]);
    expect(settled.outcome).toBe("unknown");
    expect(settle(settled, { status: "not_started" }).outcome).toBe("partial");
  });

  test("the last listed step does not complete work that may go on", () => {
    expect(settle({ ...parallel, moreSteps: true }, { status: "completed" }).outcome).toBe("partial");
    expect(settle(parallel, { status: "completed" }).outcome).toBe("completed");
  });

  test("the ID of a call without steps is kept", () => {
    const { steps } = settle(of("timeout", { outcome: "unknown" }), { status: "completed", id: "pay_1" });
    expect(steps).toEqual([{ status: "completed", id: "pay_1" }]);
  });

  test("not sure, a fix, or an answer to a known outcome confirms nothing", () => {
    const partial = of("busy", { outcome: "partial" });
    expect(settle(parallel, { status: "unknown" })).toBe(parallel);
    expect(settle({ ...parallel, duration: "permanent" }, { status: "fixed" }).outcome).toBe("unknown");
    expect(settle(partial, { status: "not_started" })).toBe(partial);
  });
});
