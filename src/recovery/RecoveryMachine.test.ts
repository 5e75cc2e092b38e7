import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { nextActions } from "../problem/nextActions.js";
import { RecoveryMachine } from "./RecoveryMachine.js";

const refused = (status, body = {}) => Response.json(body, { status });
const timeout = () => Promise.reject(new DOMException("late", "TimeoutError"));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function machineFor(effect, options = {}) {
  const machine = new RecoveryMachine({ context: { effect }, maxAttempts: 1, ...options });
  return Object.assign(machine, {
    attempt: (input, run) => machine.run(input, run).catch((error) => error.problem),
    statuses: () =>
      machine.getState().problem.steps.map(({ label, status, id }) => [label, status, id].join(" ").trim()),
  });
}

describe("steps", () => {
  test("a failure waits for the steps beside it, and stops their chains", async () => {
    const machine = machineFor("write");
    const after = vi.fn();
    await machine.attempt(1, (_, { step }) =>
      Promise.all([
        step("Quick", () => refused(429)),
        step("Slow", () => pause(20).then(() => "slow_1")).then(() => step("After", after)),
      ]),
    );
    await pause(10);
    expect(machine.statuses()).toEqual(["Quick failed", "Slow completed slow_1", "After not_started"]);
    expect(after).not.toHaveBeenCalled();
  });

  test("of parallel failures the permanent one leads, with the longest wait", async () => {
    const problem = await machineFor("write").attempt(1, (_, { step }) =>
      Promise.all([step("A", () => refused(429, { retry_after: 60 })), step("B", () => refused(403))]),
    );
    expect(problem).toMatchObject({ kind: "forbidden", retryAt: expect.any(String) });
  });

  test("a repeated key throws before the second one runs", async () => {
    const second = vi.fn();
    const run = async (_, { step }) => [await step("Row", () => "a"), await step("Row", second)];
    await expect(machineFor("write").run(1, run)).rejects.toThrow(/Two steps have the key "Row"/);
    expect(second).not.toHaveBeenCalled();
  });

  test("a function cannot swallow an unknown step, though it may a refusal", async () => {
    const swallowing =
      (fail) =>
      (_, { step }) =>
        step("Notify", fail).catch(() => "carried on");
    expect(await machineFor("write").attempt(1, swallowing(timeout))).toMatchObject({ outcome: "unknown" });
    expect(
      await machineFor("write").attempt(
        1,
        swallowing(() => refused(404)),
      ),
    ).toBe("carried on");
  });

  test("a step does not run if its record cannot be saved", async () => {
    const effect = vi.fn();
    const onChange = ({ intent }) =>
      intent.steps[0]?.status === "unknown" ? Promise.reject(new Error("full")) : 0;
    const problem = await machineFor("write", { onChange }).attempt(1, (_, { step }) => step("A", effect));
    expect(effect).not.toHaveBeenCalled();
    expect(problem.outcome).toBe("not_started");
  });

  test("only a step's ID and link are kept, without the link's secrets", async () => {
    const machine = machineFor("write");
    await machine.attempt(1, async (_, { step }) => {
      await step("A", () => ({ id: 7, href: "https://example.com/7?token=FAKE0123456789", card: "4242" }));
      await step("B", () => refused(429));
    });
    expect(machine.getState().problem.steps[0].id).toBe("7");
    expect(JSON.stringify(machine.getState().intent)).not.toMatch(/FAKE|4242/);
  });

  test("with no declared effect, even a refusal leaves the outcome unknown", async () => {
    expect(await machineFor(undefined).attempt(1, () => refused(422))).toMatchObject({ outcome: "unknown" });
  });
});

describe("keys", () => {
  test("stay across attempts, and a correction renews only those known not to have run", async () => {
    const machine = machineFor("idempotent");
    const keys = { lost: [], refused: [] };
    const run = (_, { step }) =>
      Promise.all([
        step("Lost", ({ idempotencyKey }) => keys.lost.push(idempotencyKey) && timeout()),
        step("Refused", ({ idempotencyKey }) => keys.refused.push(idempotencyKey) && refused(429)),
      ]);
    for (const input of [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 9 }]) await machine.attempt(input, run);
    expect(keys.lost).toEqual([keys.lost[0], keys.lost[0], keys.lost[0]]);
    expect(keys.refused[1]).toBe(keys.refused[0]);
    expect(new Set([keys.lost[0], ...keys.refused]).size).toBe(3);
  });

  test("are new for each intent", async () => {
    const machine = machineFor("write");
    const keyOf = () => machine.run(1, (_, { idempotencyKey }) => idempotencyKey);
    expect(await keyOf()).not.toBe(await keyOf());
  });
});

describe("an unknown outcome", () => {
  test("blocks every input until it is settled", async () => {
    const machine = machineFor("write");
    const send = vi.fn(timeout);
    for (const input of [1, 1, 2]) await machine.attempt(input, send);
    expect(send).toHaveBeenCalledOnce();
    machine.settle({ status: "not_started" });
    await machine.attempt(1, send);
    expect(send).toHaveBeenCalledTimes(2);
  });

  test("is what a schema's error leaves inside a step, since it may be about the step's answer", async () => {
    const parse = () => z.object({ id: z.string() }).parse({ id: 7 });
    const inside = await machineFor("write").attempt(1, (_, { step }) => step("Create", parse));
    const before = await machineFor("write", { plan: ["Create"] }).attempt(1, parse);
    expect([inside.outcome, before.outcome]).toEqual(["unknown", "not_started"]);
  });

  test("outlasts a later refusal of an idempotent call", async () => {
    const machine = machineFor("idempotent");
    await machine.attempt(1, timeout);
    expect(await machine.attempt(1, () => refused(429))).toMatchObject({ outcome: "unknown" });
  });

  test("a confirmed step names what is left without running it", async () => {
    const machine = machineFor("write");
    const last = vi.fn();
    const run = async (_, { step }) => [await step("A", timeout), await step("B", last)];
    await machine.attempt(1, run);
    machine.settle({ status: "completed", id: "a_1" });
    expect(await machine.probe(run)).toBeUndefined();
    expect(machine.statuses()).toEqual(["A completed a_1", "B not_started"]);
    expect(last).not.toHaveBeenCalled();
    expect(await machine.run(1, run)).toEqual(["a_1", ""]);
  });

  test("is settled by an answer that comes after Stop", async () => {
    const machine = machineFor("write");
    const stopped = machine.attempt(1, () => pause(30).then(() => ({ id: "pay_1" })));
    await pause(5);
    machine.stop();
    expect(await stopped).toMatchObject({ outcome: "unknown" });
    await vi.waitFor(() =>
      expect(machine.getState().problem).toMatchObject({ outcome: "completed", steps: [{ id: "pay_1" }] }),
    );
  });
});

describe("a partly successful batch", () => {
  const batch = (failing) =>
    vi.fn((rows) => {
      const steps = rows.map((row) =>
        failing.delete(row)
          ? { label: row, status: "failed" }
          : { label: row, status: "completed", id: `id_${row}` },
      );
      return steps.some(({ status }) => status === "failed")
        ? refused(429, { type: "about:blank", steps })
        : "ok";
    });
  const remaining = (rows, { steps }) => rows.filter((_, index) => steps[index].status !== "completed");

  test("is never sent again whole", async () => {
    const machine = machineFor("write");
    const send = batch(new Set("b"));
    for (const rows of ["abc", "abc", "aBc"]) await machine.attempt([...rows], send);
    expect(send).toHaveBeenCalledOnce();
  });

  test("sends only what is left, with each row staying in its place", async () => {
    const machine = machineFor("write", { remaining });
    const failing = new Set("bd");
    const send = batch(failing);
    await machine.attempt([..."abcd"], send);
    failing.add("d");
    await machine.attempt([..."abcd"], send);
    expect(machine.statuses()).toEqual([
      "a completed id_a",
      "b completed id_b",
      "c completed id_c",
      "d failed",
    ]);
    await machine.attempt([..."abcd"], send);
    expect(send.mock.calls.map(([rows]) => rows.join(""))).toEqual(["abcd", "bd", "d"]);
  });

  test("keeps its rows' indexes when it is one step among others", async () => {
    const machine = machineFor("write", { remaining });
    const failing = new Set("bc");
    const send = batch(failing);
    const run = async (rows, { step }) => [
      await step("Create list", () => "lst_1"),
      await step("Import", () => send(rows)),
    ];
    await machine.attempt([..."abc"], run);
    failing.add("c");
    await machine.attempt([..."abc"], run);
    await machine.attempt([..."abc"], run);
    expect(send.mock.calls.map(([rows]) => rows.join(""))).toEqual(["abc", "bc", "c"]);
  });

  test("puts the open rows in doubt when sending them times out", async () => {
    const machine = machineFor("write", { remaining });
    await machine.attempt([..."ab"], batch(new Set("b")));
    const problem = await machine.attempt([..."ab"], timeout);
    expect(machine.statuses()).toEqual(["a completed id_a", "b unknown"]);
    expect(nextActions(problem)[0].kind).toBe("check_status");
  });
});

describe("automatic retries", () => {
  test.each([
    ["read", 503, 3],
    ["idempotent", 503, 3],
    ["write", 429, 1],
    ["read", 403, 1],
  ])("a %s that gets %i is sent %i time(s)", async (effect, status, times) => {
    vi.spyOn(Math, "random").mockReturnValue(0.001);
    const send = vi.fn(() => refused(status));
    await machineFor(effect, { maxAttempts: 3 }).attempt(1, send);
    vi.restoreAllMocks();
    expect(send).toHaveBeenCalledTimes(times);
  });

  test("a long wait goes to the person", async () => {
    const send = vi.fn(() => refused(429, { retry_after: 31 }));
    await machineFor("read", { maxAttempts: 3 }).attempt(1, send);
    expect(send).toHaveBeenCalledOnce();
  });
});
