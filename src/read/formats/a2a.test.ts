import { describe, expect, it } from "vitest";
import { findProblem } from "../findProblem.js";
import { createdBy } from "../testing/replies.js";

describe("an A2A task", () => {
  const task = (state: string) => ({
    id: "t-1",
    contextId: "c-1",
    status: { state, message: { parts: [{ text: "Stopped at the visa." }] } },
    artifacts: [{ artifactId: "plan-1" }],
  });

  it.each([
    ["TASK_STATE_FAILED", "unexpected", "unknown"],
    ["canceled", "unexpected", "unknown"],
    ["rejected", "unsupported", "partial"],
    ["input-required", "needs_decision", "partial"],
    ["TASK_STATE_AUTH_REQUIRED", "unauthenticated", "partial"],
  ])("keeps the artifacts of a task in state %s", (state, kind, outcome) => {
    const problem = findProblem({ jsonrpc: "2.0", id: 1, result: { task: task(state) } });
    expect(problem).toMatchObject({ kind, outcome, detail: "Stopped at the visa." });
    expect(createdBy(problem)).toEqual(["plan-1"]);
  });

  it("leaves a working or finished task alone", () => {
    expect([task("working"), task("TASK_STATE_COMPLETED")].map((value) => findProblem(value))).toEqual([
      undefined,
      undefined,
    ]);
  });
});
