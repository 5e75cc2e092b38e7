import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { onTestFinished } from "vitest";
import { nextActions } from "../../problem/nextActions.js";
import { isUnconfirmed } from "../../problem/outcome.js";

export const CUSTOMERS = ["alice", "bob"];

const KINDS = {
  single: ["customer"],
  chain: ["customer", "invoice"],
  parallel: ["customer", "invoice", "letter"],
};

/** mulberry32 */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function must(holds, what) {
  if (!holds) throw new Error(what);
}

/** One loopback API for all sequences. Each world answers its own requests. */
export async function startApi() {
  const api = { agent: new Agent({ keepAlive: true }) };
  const server = createServer((incoming, response) => api.world.serve(incoming, response)).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  onTestFinished(() => {
    api.agent.destroy();
    server.close();
  });
  return Object.assign(api, { port: server.address().port });
}

/** An API that counts and ignores idempotency keys, and a person who wants each customer's work done once. */
export class World {
  records = [];
  trace = [];
  /** Each customer's input as it was last run. */
  lastRun = {};
  faultsLeft = 4;
  busy = new Set();

  constructor(api, seed) {
    api.world = this;
    Object.assign(this, { api, random: randomFrom(seed) });
    this.shape = this.pick(["single", "chain", "chain", "parallel"]);
    this.kinds = KINDS[this.shape];
    this.ignoresStop = this.chance(0.3);
    // Half of all sequences declare nothing but the effect.
    const declares = () => this.chance(0.5);
    this.policy = declares()
      ? {
          identity: declares() ? ({ who }) => who : undefined,
          plan: declares() && this.shape !== "single" ? this.kinds : undefined,
          checkStatus: declares() ? this.checkStatus : undefined,
        }
      : {};
    this.log(this.shape, ...Object.keys(this.policy).filter((name) => this.policy[name]));
  }

  chance = (odds) => this.random() < odds;
  pick = (items) => items[Math.floor(this.random() * items.length)];
  log = (...words) =>
    this.trace.push(words.map((word) => (typeof word === "string" ? word : JSON.stringify(word))).join(" "));
  find = (who, kind) => this.records.find((record) => record.who === who && record.kind === kind);
  isComplete = (who) => this.kinds.every((kind) => this.find(who, kind));
  hasRecords = (who) => this.records.some((record) => record.who === who);

  checkStatus = ({ idempotencyKey }) => {
    const record = this.records.find(({ key }) => key === idempotencyKey);
    return record ? { status: "completed", id: record.id } : { status: "not_started" };
  };

  /** The same input again, or the same work in other words. */
  inputFor(who, mayReword) {
    const last = this.lastRun[who] ?? { who, note: "a" };
    return mayReword && this.chance(0.4) ? { who, note: this.pick(["a", "b", "c"]) } : last;
  }

  track(promise) {
    const settled = promise.then(Object, Object).finally(() => this.busy.delete(settled));
    this.busy.add(settled);
    return promise;
  }

  async idle() {
    let timer;
    const hang = new Promise((_, reject) => {
      timer = setTimeout(reject, 45_000, new Error("something never ends"));
    });
    try {
      do {
        await Promise.race([Promise.all(this.busy), hang]);
        await new Promise(setImmediate);
      } while (this.busy.size > 0);
    } finally {
      clearTimeout(timer);
    }
  }

  serve({ url }, response) {
    const { kind, who, parent, key } = Object.fromEntries(new URLSearchParams(url.slice(2)));
    const faults = ["429", "422", "504", "reset", "no id", ...Object.keys(this.interruptions)];
    const fault = this.faultsLeft > 0 && this.chance(0.45) ? this.pick(faults) : "none";
    if (fault !== "none") this.faultsLeft--;
    const lands =
      fault === "none" || fault === "no id" || (fault !== "429" && fault !== "422" && this.chance(0.5));
    const id = `${kind}_${this.records.length}`;
    if (lands) this.records.push({ id, kind, who, parent, key });
    this.log("  api", kind, who, fault, lands ? id : "");
    this.interruptions[fault]?.();

    if (fault === "reset") return response.destroy();
    const status = Number(fault) || (lands ? 201 : 500);
    // A number this long is rounded when it is parsed.
    const body =
      fault === "422"
        ? '{"errors":[{"pointer":"/note"}]}'
        : fault === "no id"
          ? `{"id":${2 ** 60}}`
          : status === 201
            ? `{"id":"${id}"}`
            : "{}";
    response.writeHead(status).end(body);
  }

  /** The function under test. `process.isDead` stands for a page or a server that has gone. */
  run = async (input, { step, ...whole }, process) => {
    const { who } = input;
    const post =
      (kind, parent = "") =>
      async ({ idempotencyKey: key = "", signal }) => {
        must(!process.isDead, "dead");
        this.lastRun[who] = input;
        const path = `/?${new URLSearchParams({ kind, who, parent, key })}`;
        const sent = request({
          host: "127.0.0.1",
          port: this.api.port,
          method: "POST",
          path,
          agent: this.api.agent,
        }).end();
        const [response] = await this.track(once(sent, "response"));
        const [text] = await this.track(response.toArray());
        must(!process.isDead, "dead");
        if (!this.ignoresStop) signal.throwIfAborted();
        return { status: response.statusCode, headers: response.headers, data: JSON.parse(text) };
      };
    if (this.shape === "single") return post("customer")(whole);
    const customer = await step("customer", post("customer"));
    await Promise.all(this.kinds.slice(1).map((kind) => step(kind, post(kind, customer))));
    return { who };
  };

  /** What a truthful person does with a card. `cards` are all that they can see. */
  answer({ problem, handlers, statusChecked }, cards) {
    const whose = ({ inputSummary }) => inputSummary?.[0]?.value;
    const who = whose(problem);
    const offered = nextActions(problem)
      .map(({ kind }) => kind)
      .filter((kind) => handlers[kind]);
    const take = (kind) => {
      this.log("press", kind, who ?? "");
      return handlers[kind](problem, { kind });
    };
    const say = (settlement) => {
      this.log("say", who ?? "", settlement);
      return handlers.settle(problem, settlement);
    };

    if (isUnconfirmed(problem) || problem.missingId !== undefined) {
      if (offered.includes("check_status") && (!handlers.settle || (!statusChecked && this.chance(0.7))))
        return take("check_status");
      if (!who) return this.answerAboutReply(say, cards);
      const step = isUnconfirmed(problem)
        ? (problem.steps?.findIndex(({ status }) => status === "unknown") ?? -1)
        : problem.missingId;
      if (step < 0) return say({ status: this.isComplete(who) ? "completed" : "not_started" });
      const record = this.find(who, problem.steps[step].label);
      const id = !isUnconfirmed(problem) || this.chance(0.7) ? record?.id : undefined;
      return say(record ? { status: "completed", step, id } : { status: "not_started", step });
    }
    if (problem.notSent?.reason === "repeat") return take("skip");
    if (problem.notSent?.reason === "changed") {
      const { changes, earlier = [] } = problem.notSent;
      const isSameCustomer = changes
        ? changes.every(({ pointer }) => pointer !== "/who")
        : earlier.some(({ id }) => id && id === this.find(who, "customer")?.id);
      if (isSameCustomer) return take(offered.includes("amend") ? "amend" : "skip");
      const isUnderWay =
        this.hasRecords(who) ||
        cards.some(
          (card) => card.problem !== problem && !card.problem.notSent && whose(card.problem) === who,
        );
      return take(isUnderWay ? "skip" : "start_new");
    }
    const repeat = offered.find((kind) => kind === "retry" || kind === "resume");
    return repeat ? take(repeat) : say({ status: "fixed" });
  }

  /** The card for a reply that no journal saw stays until the work that it may have done is accounted for. */
  answerAboutReply(say) {
    return CUSTOMERS.every((who) => !this.hasRecords(who)) ? say({ status: "not_started" }) : undefined;
  }

  checkRecords() {
    for (const { id, who, kind, parent } of this.records) {
      must(this.find(who, kind).id === id, `a second ${kind} for ${who}`);
      if (kind !== "customer")
        must(parent === this.find(who, "customer")?.id, `${who}'s ${kind} is on "${parent}"`);
    }
  }

  /** Each record is on a card, in doubt on one, or part of a success. No card claims one that does not exist. */
  checkCards(problems, succeeded) {
    const steps = problems.flatMap((problem) => [
      ...(problem.steps ?? []),
      ...(problem.notSent?.earlier ?? []),
    ]);
    for (const { id } of steps)
      must(!id || this.records.some((record) => record.id === id), `a card claims ${id}`);
    for (const { id, who } of this.records) {
      const own = problems.filter(
        ({ inputSummary, notSent }) =>
          (inputSummary?.[0]?.value ?? who) === who && notSent?.reason !== "waiting",
      );
      const isNamed = own.some(
        (problem) =>
          isUnconfirmed(problem) ||
          problem.outcome === "completed" ||
          problem.steps?.some((step) => step.status === "completed" && !step.id),
      );
      must(succeeded(who) || isNamed || steps.some((step) => step.id === id), `${id} is on no card`);
    }
  }
}
