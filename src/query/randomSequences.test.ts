import { MutationObserver, QueryClient } from "@tanstack/react-query";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nextActions } from "../problem/nextActions.js";
import { isClosed } from "../problem/outcome.js";
import { listen } from "../recovery/testing/listen.js";
import { MutationSession } from "./MutationSession.js";
import { toSaved } from "./savedMutation.js";

const STEPS = ["customer", "invoice", "email"];

// What meets each request, in order: the server's faults, and the person's acts while it is in flight.
const event = fc.record({
  landsFirst: fc.boolean(),
  fault: fc.constantFrom("none", "none", "429", "422", "500", "reset", "stop", "reload", "unmount"),
});
const gesture = fc.constantFrom(
  "act",
  "act",
  "double click",
  "submit",
  "correct",
  "offline",
  "reload",
  "answer",
);
const sequence = fc.record({
  events: fc.array(event, { maxLength: 6, size: "max" }),
  gestures: fc.array(gesture, { maxLength: 8, size: "max" }),
  shape: fc.constantFrom("chain", "planned", "parallel", "single"),
});

/** One browser tab after another, sharing only their storage, in front of a server that counts. */
class World {
  records = [];
  online = true;
  input = { version: 1 };
  busy = new Set();

  constructor(url, { events, shape }) {
    Object.assign(this, { url, events: [...events], shape });
    this.open();
  }

  open(tab = new AbortController(), running = new Set()) {
    const checkStatus = ({ idempotencyKey }) => {
      const record = this.records.find(({ key }) => key === idempotencyKey);
      return record ? { status: "completed", id: record.id } : { status: "not_started" };
    };
    const options = {
      context: { effect: "write" },
      maxAttempts: 3,
      plan: this.shape === "planned" ? STEPS : undefined,
      checkStatus,
      isOnline: () => this.online,
      onChange: (state) => {
        if (!tab.signal.aborted) this.storage = JSON.stringify(toSaved(state) ?? null);
      },
    };
    const session = new MutationSession(options, JSON.parse(this.storage ?? "null"), running);
    session.machine.options = options;
    const observer = new MutationObserver(new QueryClient(), {
      mutationFn: session.execute,
      gcTime: Infinity,
    });
    const mutation = { mutateAsync: (input) => this.track(observer.mutate(input)), reset: observer.reset };
    session.connect(mutation, (_, context) => this.send(context, tab.signal));
    Object.assign(this, { session, tab, running });
  }

  reload() {
    this.tab.abort();
    this.open();
  }

  track(promise) {
    const settled = promise.catch(() => {}).finally(() => this.busy.delete(settled));
    this.busy.add(settled);
    return promise;
  }

  async idle() {
    while (this.busy.size > 0) await Promise.all(this.busy);
    await new Promise(setImmediate);
  }

  async send({ step, ...whole }, tab) {
    const post = (name) => (call) => {
      tab.throwIfAborted();
      // The server's answer is awaited even after Stop, so that the checker is never asked too early.
      const answer = this.track(fetch(`${this.url}/${name}?key=${call.idempotencyKey}`, { method: "POST" }));
      return answer.then((response) => {
        call.signal.throwIfAborted();
        return response;
      });
    };
    if (this.shape === "single") return post("customer")(whole);
    if (this.shape === "parallel") return Promise.all(STEPS.map((name) => step(name, post(name))));
    for (const name of STEPS) await step(name, post(name));
    return "sent";
  }

  serve(url, socket) {
    const { fault, landsFirst } = this.events.shift() ?? { fault: "none" };
    if (fault === "429" || fault === "422") return new Response(null, { status: Number(fault) });
    if (fault === "stop") this.session.stop();
    if (fault === "reload") this.reload();
    if (fault === "unmount") {
      this.session.machine.allowRetries(false);
      this.open(this.tab, this.running);
    }

    const fails = fault !== "none" && fault !== "unmount";
    const id = `rec_${this.records.length}`;
    if (landsFirst || !fails)
      this.records.push({ id, name: url.pathname.slice(1), key: url.searchParams.get("key") });
    if (fault === "reset") socket.destroy();
    return fails ? new Response(null, { status: 500 }) : Response.json({ id });
  }

  get problem() {
    return this.session.machine.getState().problem;
  }

  get isOver() {
    return this.storage === "null";
  }

  /** What a person does with the card's leading action. */
  act() {
    const { problem, session } = this;
    const kinds = nextActions(problem).map(({ kind }) => kind);
    const kind = kinds.find((kind) => /check_status|retry|resume/.test(kind));
    return kind ? session.handlers()[kind](problem, { kind }) : this.gesture("correct");
  }

  async gesture(name) {
    if (name === "correct") this.input = { version: this.input.version + 1 };
    if (name === "correct" || name === "submit") return this.session.mutateAsync(this.input).catch(() => {});
    if (name === "reload") return this.reload();
    if (name === "double click") return Promise.all([this.act(), this.act()]);
    if (name === "answer") return this.answerTruthfully();
    this.online = name !== "offline";
    await this.act();
    await this.idle();
    this.online = true;
  }

  answerTruthfully() {
    const { steps = [] } = this.problem;
    const step = steps.findIndex(({ status }) => status === "unknown");
    const record = this.records.find(({ name }) => name === (steps[step]?.label ?? "customer"));
    const answer = record ? { status: "completed", id: record.id } : { status: "not_started" };
    return this.session.handlers().settle(this.problem, { ...answer, step: step < 0 ? undefined : step });
  }
}

function expectTheTruth({ records, problem }) {
  expect(records.map(({ name }) => name)).toEqual([...new Set(records.map(({ name }) => name))]);
  if (!problem) return;
  const shown = problem.steps?.filter(({ status }) => status === "completed").map(({ id }) => id) ?? [];
  const made = records.map(({ id }) => id);
  expect(made).toEqual(expect.arrayContaining(shown));
  const inDoubt = problem.steps?.filter(({ status }) => status === "unknown").map(({ label }) => label);
  const hidden = records.filter(
    ({ id, name }) => !shown.includes(id) && !(inDoubt?.includes(name) ?? problem.outcome === "unknown"),
  );
  expect(hidden).toEqual([]);
  if (isClosed(problem)) expect(shown).toHaveLength(made.length);
}

test("1,000 random sequences make no duplicate, lose no ID, and can all be finished", async () => {
  let world;
  const url = await listen((request, { incoming }) => world.serve(new URL(request.url), incoming.socket));
  const seen = new Set();

  await fc.assert(
    fc.asyncProperty(sequence, async (plan) => {
      world = new World(url, plan);
      const finishing = Array(30).fill("act");
      for (const name of ["submit", ...plan.gestures, ...finishing]) {
        await world.gesture(name);
        await world.idle();
        expectTheTruth(world);
        seen.add(world.problem?.outcome);
        if (world.isOver) break;
      }
      expect(world.isOver).toBe(true);
      expect(world.records).toHaveLength(plan.shape === "single" ? 1 : 3);
    }),
    { seed: 9457, numRuns: 1000 },
  );
  expect(seen).toEqual(new Set([undefined, "not_started", "partial", "unknown", "completed"]));
});
