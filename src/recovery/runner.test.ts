import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { nextActions } from "../problem/nextActions.js";
import { fingerprint } from "./call.js";
import { weighChoice } from "./choose.js";
import { investigate } from "./investigate.js";
import { hash, randomId } from "./keys.js";
import { Ledger } from "./Ledger.js";
import { toStored } from "./stored.js";
import { submit } from "./submit.js";
import { viewIn } from "./toView.js";

const refused = (status, body = {}) => Response.json(body, { status });
const timeout = () => Promise.reject(new DOMException("late", "TimeoutError"));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The runner with the least of an adapter around it. */
function runnerFor(effect, { onChange, ...options } = {}) {
  const ledger = new Ledger(onChange);
  const stop = new AbortController();
  const work = { ...options, ledger, signal: stop.signal, context: { effect } };
  const last = () => [...ledger.intents.values()].at(-1);
  const runner = {
    last,
    stop: () => stop.abort(),
    problem: () => viewIn(ledger.intents, last()),
    statuses: () =>
      runner.problem().steps.map(({ label, status, id }) => [label, status, id].join(" ").trim()),
    /** Gives the function's value, or the problem that is shown. */
    async attempt(input, execute = work.execute, chosen = undefined) {
      work.execute = execute;
      const call = {
        ...fingerprint(input, work),
        effect,
        chosen,
        narrowable: !!work.remaining,
        byPerson: true,
        origin: { task: randomId(), group: randomId() },
        isUndisturbed: () => true,
      };
      const { verdict, intent } = await submit(work, input, { call, newId: randomId });
      return verdict && "value" in verdict ? verdict.value : viewIn(ledger.intents, intent);
    },
    async choose(choice) {
      const { id, changes, next } = weighChoice(ledger.intents, last(), choice, work);
      await ledger.commit(() => changes);
      const { value } = ledger.intents.get(id).input;
      return next === "send" ? runner.attempt(value, undefined, id) : investigate(work, id, value, false);
    },
    answer: (settlement) => runner.choose({ action: "settle", settlement }),
  };
  return runner;
}

describe("steps", () => {
  test("a failure waits for the steps beside it, and stops their chains", async () => {
    const runner = runnerFor("write");
    const after = vi.fn();
    await runner.attempt(1, (_, { step }) =>
      Promise.all([
        step("Quick", () => refused(429)),
        step("Slow", () => pause(20).then(() => "slow_1")).then(() => step("After", after)),
      ]),
    );
    await pause(10);
    expect(runner.statuses()).toEqual(["Quick failed", "Slow completed slow_1", "After not_started"]);
    expect(after).not.toHaveBeenCalled();
  });

  test("of parallel failures the permanent one leads, with the longest wait", async () => {
    const problem = await runnerFor("write").attempt(1, (_, { step }) =>
      Promise.all([step("A", () => refused(429, { retry_after: 60 })), step("B", () => refused(403))]),
    );
    expect(problem).toMatchObject({ kind: "forbidden", retryAt: expect.any(String) });
  });

  test("a repeated key throws before the second one runs", async () => {
    const second = vi.fn();
    const run = async (_, { step }) => [await step("Row", () => "a"), await step("Row", second)];
    expect((await runnerFor("write").attempt(1, run)).detail).toMatch(/Two steps have the key "Row"/);
    expect(second).not.toHaveBeenCalled();
  });

  test("a function cannot swallow an unknown step, though it may a refusal", async () => {
    const swallowing =
      (fail) =>
      (_, { step }) =>
        step("Notify", fail).catch(() => "carried on");
    expect(await runnerFor("write").attempt(1, swallowing(timeout))).toMatchObject({ outcome: "unknown" });
    expect(
      await runnerFor("write").attempt(
        1,
        swallowing(() => refused(404)),
      ),
    ).toBe("carried on");
  });

  test("a step does not run if its record cannot be saved", async () => {
    const effect = vi.fn();
    const onChange = (intent) =>
      intent.steps[0]?.status === "unknown" ? Promise.reject(new Error("full")) : 0;
    const problem = await runnerFor("write", { onChange }).attempt(1, (_, { step }) => step("A", effect));
    expect(effect).not.toHaveBeenCalled();
    expect(problem.outcome).toBe("not_started");
  });

  test("only a step's ID and link are kept, without the link's secrets", async () => {
    const runner = runnerFor("write");
    await runner.attempt(1, async (_, { step }) => {
      await step("A", () => ({ id: 7, href: "https://example.com/7?token=FAKE0123456789", card: "4242" }));
      await step("B", () => refused(429));
    });
    expect(runner.problem().steps[0].id).toBe("7");
    expect(JSON.stringify(toStored(runner.last()))).not.toMatch(/FAKE|4242/);
  });

  test.each([
    ["a presigned URL", "https://files.example.com/a.pdf?X-Amz-Signature=FAKE0123456789abcdef", /FAKE/],
    ["an ID that resembles a token", "sk_live_FAKE0123456789abcdef", /FAKE/],
    ["a server path", "/var/app/uploads/a.pdf", /uploads/],
  ])("%s reaches a resume exactly, and is never shown or stored", async (_, id, secret) => {
    const runner = runnerFor("write");
    const second = vi.fn().mockReturnValueOnce(refused(429));
    const run = async (_, { step }) => {
      const created = await step("A", () => id);
      await step("B", () => second(created));
    };
    const problem = await runner.attempt(1, run);
    const stored = toStored(runner.last());
    await runner.attempt(1, run);
    expect(second.mock.calls).toEqual([[id], [id]]);
    expect(JSON.stringify([problem, stored])).not.toMatch(secret);
    expect(stored.steps[0].idLost).toBe(true);
  });

  test("a label and a key are stored without their secrets", async () => {
    const label = "Connect to postgres://app:otter-lantern@db-7.internal/books";
    const runner = runnerFor("write", { plan: [label, "B"] });
    const problem = await runner.attempt(1, async (_, { step }) => {
      await step(label, () => "a_1");
      await step("B", () => refused(429), { key: "B with heron-compass" });
    });
    expect(problem.steps).toHaveLength(2);
    expect(JSON.stringify([problem, toStored(runner.last())])).not.toMatch(/otter|db-7|heron/);
  });

  test("a later change to the caller's object does not reach a resume", async () => {
    const runner = runnerFor("write");
    const send = vi.fn().mockReturnValueOnce(refused(429));
    const input = { to: "alice" };
    await runner.attempt(input, ({ to }) => send(to));
    input.to = "bob";
    await runner.choose({ action: "retry" });
    expect(send.mock.calls).toEqual([["alice"], ["alice"]]);
  });

  test("with no declared effect, even a refusal leaves the outcome unknown", async () => {
    expect(await runnerFor(undefined).attempt(1, () => refused(422))).toMatchObject({ outcome: "unknown" });
  });
});

describe("keys", () => {
  test("use 64-bit FNV-1a", () => {
    expect(["", "a", "foobar"].map(hash)).toEqual([
      "cbf29ce484222325",
      "af63dc4c8601ec8c",
      "85944171f73967e8",
    ]);
  });

  test("stay across attempts, and a correction renews only those known not to have run", async () => {
    const runner = runnerFor("idempotent");
    const keys = { lost: [], refused: [] };
    const run = (_, { step }) =>
      Promise.all([
        step("Done", () => "a_1"),
        step("Lost", ({ idempotencyKey }) => keys.lost.push(idempotencyKey) && timeout()),
        step("Refused", ({ idempotencyKey }) => keys.refused.push(idempotencyKey) && refused(429)),
      ]);
    for (const input of [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 9 }]) await runner.attempt(input, run);
    await runner.choose({ action: "amend" });
    expect(keys.lost).toEqual([keys.lost[0], keys.lost[0], keys.lost[0]]);
    expect(keys.refused[1]).toBe(keys.refused[0]);
    expect(new Set([keys.lost[0], ...keys.refused]).size).toBe(3);
  });

  describe.each([
    [
      "a step",
      (send) =>
        (_, { step }) =>
          step("Pay", send),
    ],
    ["a single request", (send) => (_, call) => send(call)],
  ])("of %s, at an API that replays a key's failure,", (_, functionFor) => {
    function replaying(status) {
      const keys = [];
      const send = ({ idempotencyKey }) =>
        keys.push(idempotencyKey) && idempotencyKey === keys[0] ? refused(status) : "pay_1";
      return { keys, run: functionFor(send), runner: runnerFor("write") };
    }

    test("change once the cause is fixed", async () => {
      const { run, runner } = replaying(402);
      await runner.attempt(1, run);
      await runner.answer({ status: "fixed" });
      expect(await runner.choose({ action: "retry" })).toBe("pay_1");
    });

    test("stay after one “It did not”, and change after a second", async () => {
      const { keys, run, runner } = replaying(500);
      await runner.attempt(1, run);
      for (let denial = 0; denial < 2; denial++) {
        await runner.answer({ status: "not_started" });
        await runner.choose({ action: "retry" });
      }
      expect(keys.map((key) => key === keys[0])).toEqual([true, true, false]);
    });
  });

  test("are new for each intent", async () => {
    const runner = runnerFor("write");
    const keyOf = () => runner.attempt(1, (_, { idempotencyKey }) => idempotencyKey);
    expect(await keyOf()).not.toBe(await keyOf());
  });
});

describe("an unknown outcome", () => {
  test("sends nothing until it is settled", async () => {
    const runner = runnerFor("write");
    const send = vi.fn(timeout);
    for (const input of [1, 1]) await runner.attempt(input, send);
    expect(send).toHaveBeenCalledOnce();
    await runner.answer({ status: "not_started" });
    await runner.attempt(1, send);
    expect(send).toHaveBeenCalledTimes(2);
  });

  test("is what a schema's error leaves inside a step, since it may be about the step's answer", async () => {
    const parse = () => z.object({ id: z.string() }).parse({ id: 7 });
    const inside = await runnerFor("write").attempt(1, (_, { step }) => step("Create", parse));
    const before = await runnerFor("write", { plan: ["Create"] }).attempt(1, parse);
    expect([inside.outcome, before.outcome]).toEqual(["unknown", "not_started"]);
  });

  test("outlasts a later refusal of an idempotent call", async () => {
    const runner = runnerFor("idempotent");
    await runner.attempt(1, timeout);
    expect(await runner.attempt(1, () => refused(429))).toMatchObject({ outcome: "unknown" });
  });

  test("a confirmed step names what is left without running it", async () => {
    const runner = runnerFor("write");
    const last = vi.fn();
    const run = async (_, { step }) => [await step("A", timeout), await step("B", last)];
    await runner.attempt(1, run);
    expect(await runner.answer({ status: "completed", id: "a_1" })).toBeUndefined();
    expect(runner.statuses()).toEqual(["A completed a_1", "B not_started"]);
    expect(last).not.toHaveBeenCalled();
    expect(await runner.attempt(1, run)).toEqual(["a_1", ""]);
  });

  test("is settled by an answer that comes after Stop", async () => {
    const runner = runnerFor("write");
    const stopped = runner.attempt(1, () => pause(30).then(() => ({ id: "pay_1" })));
    await pause(5);
    runner.stop();
    expect(await stopped).toMatchObject({ outcome: "unknown" });
    await vi.waitFor(() =>
      expect(runner.problem()).toMatchObject({ outcome: "completed", steps: [{ id: "pay_1" }] }),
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
    const runner = runnerFor("write");
    const send = batch(new Set("b"));
    for (const rows of ["abc", "abc", "aBc"]) await runner.attempt([...rows], send);
    expect(send).toHaveBeenCalledOnce();
  });

  test("sends only what is left, with each row staying in its place", async () => {
    const runner = runnerFor("write", { remaining });
    const failing = new Set("bd");
    const send = batch(failing);
    await runner.attempt([..."abcd"], send);
    failing.add("d");
    await runner.attempt([..."abcd"], send);
    expect(runner.statuses()).toEqual([
      "a completed id_a",
      "b completed id_b",
      "c completed id_c",
      "d failed",
    ]);
    await runner.attempt([..."abcd"], send);
    expect(send.mock.calls.map(([rows]) => rows.join(""))).toEqual(["abcd", "bd", "d"]);
  });

  test.each([
    ["without its bad row", "bc", []],
    ["with its bad row mended and moved", "cAb", ["A"]],
    ["for other rows", "xyz", ["xyz"]],
  ])("that is changed %s is asked about, and its rows are matched by content", async (_, rows, sent) => {
    const runner = runnerFor("write", { remaining });
    const send = batch(new Set("a"));
    await runner.attempt([..."abc"], send);
    expect((await runner.attempt([...rows], send)).notSent).toMatchObject({
      reason: "changed",
      amendable: true,
    });
    await runner.choose({ action: "amend" });
    expect(send.mock.calls.slice(1).map(([rows]) => rows.join(""))).toEqual(sent);
    expect(runner.last().status).toBe("done");
  });

  test("that fails again after a change still sends each row once", async () => {
    const runner = runnerFor("write", {
      remaining: ({ rows }, problem) => ({ rows: remaining(rows, problem) }),
    });
    const send = batch(new Set("ayz"));
    const run = ({ rows }) => send(rows);
    await runner.attempt({ rows: [..."abb"] }, run);
    await runner.attempt({ rows: [..."bxbyb"] }, run);
    await runner.choose({ action: "amend" });
    await runner.choose({ action: "resume" });
    expect(send.mock.calls.map(([rows]) => rows.join(""))).toEqual(["abb", "xyb", "y"]);
  });

  test("cannot be finished with changes if remaining rewrites its rows", async () => {
    const runner = runnerFor("write", { remaining: (...args) => remaining(...args).map((row) => `${row}!`) });
    const send = batch(new Set("a"));
    await runner.attempt([..."ab"], send);
    expect(nextActions(await runner.attempt([..."bc"], send))).toEqual([
      { kind: "start_new" },
      { kind: "skip" },
    ]);
  });

  test("keeps its rows' indexes when it is one step among others", async () => {
    const runner = runnerFor("write", { remaining });
    const failing = new Set("bc");
    const send = batch(failing);
    const run = async (rows, { step }) => [
      await step("Create list", () => "lst_1"),
      await step("Import", () => send(rows)),
    ];
    await runner.attempt([..."abc"], run);
    failing.add("c");
    await runner.attempt([..."abc"], run);
    await runner.attempt([..."abc"], run);
    expect(send.mock.calls.map(([rows]) => rows.join(""))).toEqual(["abc", "bc", "c"]);
  });

  test("puts the open rows in doubt when sending them times out", async () => {
    const runner = runnerFor("write", { remaining });
    await runner.attempt([..."ab"], batch(new Set("b")));
    const problem = await runner.attempt([..."ab"], timeout);
    expect(runner.statuses()).toEqual(["a completed id_a", "b unknown"]);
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
    await runnerFor(effect, { retry: true }).attempt(1, send);
    vi.restoreAllMocks();
    expect(send).toHaveBeenCalledTimes(times);
  });

  test("a long wait goes to the person", async () => {
    const send = vi.fn(() => refused(429, { retry_after: 31 }));
    await runnerFor("read", { retry: true }).attempt(1, send);
    expect(send).toHaveBeenCalledOnce();
  });
});
