import { expect, test } from "vitest";
import { createIntent } from "./intent.js";
import { reduce, STOPPED_PROBLEM } from "./reduce.js";

test("a step that may have run unseen keeps its idempotency key when the others get new ones", () => {
  const events = [
    { type: "doubt" },
    { type: "settle", settlement: { status: "not_started" } },
    { type: "start" },
    { type: "step", at: 0, step: { key: "customer", status: "unknown" } },
    { type: "fail", problem: STOPPED_PROBLEM },
  ];
  const intent = events.reduce(reduce, createIntent("id", { effect: "write" }));
  expect(intent).toMatchObject({ round: 1, steps: [{ status: "unknown", round: 0 }] });
});
