import type { QueryClient } from "@tanstack/react-query";
import type { ProblemHandlers } from "../problem/handlers.js";
import { ProblemError } from "../problem/ProblemError.js";
import { admit } from "../recovery/admit.js";
import { type Call, type Fingerprint, fingerprint, hasIdentity, hasInput } from "../recovery/call.js";
import { type Choice, consequenceOf, handlersFor } from "../recovery/choose.js";
import { createQueue } from "../recovery/createQueue.js";
import { digestOf } from "../recovery/input.js";
import {
  holdsWork,
  type Intent,
  isHarmless,
  isQuestion,
  isUnfinished,
  type Origin,
} from "../recovery/intent.js";
import { check, investigate } from "../recovery/investigate.js";
import { randomId } from "../recovery/keys.js";
import { type IntentEvent, STOPPED_PROBLEM } from "../recovery/reduce.js";
import { untilIdle } from "../recovery/runner.js";
import { submit } from "../recovery/submit.js";
import { compact } from "../recovery/toView.js";
import type { Work } from "../recovery/work.js";
import { type Desk, deskFor, type Owner } from "./Desk.js";
import { type Callbacks, MutationRuns } from "./MutationRuns.js";
import { nameIn, type ProblemMutationOptions, toWork } from "./mutationOptions.js";
import { createSaver, fromSaved, toSaved } from "./savedMutation.js";

const DOUBLE_CLICK_MS = 500;

/** Inputs that say nothing of what they are about. */
const EMPTY = [undefined, null, "", {}, []].map(digestOf);

const ignore = (): void => {};

/** A call from its arrival until its function has ended. */
interface Pending<Data, Input> {
  call: Call;
  callbacks?: Callbacks<Data, Input>;
  stop: AbortController;
  result: Promise<Data>;
  isAbandoned?: boolean;
}

/** One hook's calls. It turns them into events, and leaves every decision to `admit` and `reduce`. */
export class Mutator<Data, Input> implements Owner {
  ids = new Set<string>();
  readonly desk: Desk;
  readonly runs: MutationRuns<Data, Input>;
  readonly restored: Intent[];
  isGone = false;
  readonly #client: QueryClient;
  readonly #takePlace = createQueue();
  readonly #callbacks = new Map<string, Callbacks<Data, Input> | undefined>();
  #options: ProblemMutationOptions<Data, Input>;
  #pending: Pending<Data, Input>[] = [];
  #last: { call: Call; at: number } | undefined;
  #watching = new AbortController();
  /** The card that was showing as the component unmounted. */
  #lastSeen: Intent | undefined;

  constructor(client: QueryClient, options: ProblemMutationOptions<Data, Input>) {
    this.#client = client;
    this.#options = options;
    this.desk = deskFor(client);
    this.runs = new MutationRuns(client, options, this.desk.notify);
    this.restored = options.saved ? fromSaved(options.saved, options) : [];
    const { intents } = this.desk.ledger;
    for (const intent of this.restored) {
      // Work that this page still has is watched, not started over.
      if (!intents.has(intent.id)) intents.set(intent.id, intent);
      this.ids.add(intent.id);
    }
  }

  /** With no name, a hook is known only by its function's source, which proves nothing. */
  get scope(): string {
    return nameIn(this.#options) ?? String(this.#options.mutationFn);
  }

  get #own(): Intent[] {
    return [...this.desk.ledger.intents.values()].filter(({ id }) => this.ids.has(id));
  }

  /** The newest work that needs the person, or else the last that they closed. */
  get shown(): Intent | undefined {
    const own = this.#own;
    const last = own.at(-1);
    const needsPerson = (intent: Intent) =>
      intent.status === "open" || isQuestion(intent) || (intent.status === "running" && intent.cause);
    const wasClosed = last?.status === "skipped" || (last?.status === "done" && last.settled === "completed");
    return own.findLast(needsPerson) ?? (wasClosed ? last : undefined);
  }

  unshown(): Intent[] {
    const failed = this.#own.filter(
      (intent) => intent.status === "open" || (intent.status === "running" && intent.cause),
    );
    return failed.filter((intent) =>
      this.isGone ? holdsWork(intent) || intent !== this.#lastSeen : intent !== this.shown,
    );
  }

  setOptions(options: ProblemMutationOptions<Data, Input>): void {
    this.#options = options;
    this.runs.setOptions(options);
  }

  mount = (): (() => void) => {
    this.isGone = false;
    this.#watching = this.#watching.signal.aborted ? new AbortController() : this.#watching;
    for (const owner of this.desk.owners) {
      if (!owner.isGone || ![...this.ids].some((id) => owner.ids.has(id))) continue;
      // The two share their storage, so this one inherits everything, calls that are still queued included.
      for (const id of this.ids) owner.ids.add(id);
      this.ids = owner.ids;
      this.desk.owners.delete(owner);
    }
    if (this.ids.size > 0) this.desk.owners.add(this);
    this.desk.notify();
    return () => {
      this.#lastSeen = this.shown;
      this.isGone = true;
      this.#watching.abort();
      this.desk.notify();
    };
  };

  #save = createSaver((marked) => {
    const unfinished = this.#own
      .filter(isUnfinished)
      .map((intent) => (intent.id === marked?.id ? marked : intent));
    return this.#options.onSave?.(toSaved(unfinished));
  });

  onChange(intent: Intent, event?: IntentEvent): unknown {
    return this.#options.onSave && event?.type !== "lease" && this.#save(intent, event?.type === "step");
  }

  tidy(next?: Call): boolean {
    const lastDone = this.#own.findLast(({ status }) => status === "done");
    const isKept = (intent: Intent): boolean => {
      if (!next) return intent.status === "running" || this.unshown().includes(intent);
      if (isQuestion(intent))
        return (
          intent.group === next.origin.group ||
          intent.id === next.chosen ||
          (hasInput(intent, next) && (intent.status === "asked" || intent.task === next.origin.task))
        );
      return (
        isUnfinished(intent) ||
        intent === lastDone ||
        intent.id === next.chosen ||
        (intent.status === "skipped" && holdsWork(intent)) ||
        (intent.status === "folded" && hasInput(intent, next))
      );
    };
    if (!next && this.#pending.length > 0) return true;
    for (const { id } of this.#own.filter((intent) => !isKept(intent))) {
      this.desk.forget(id, this);
      this.#callbacks.delete(id);
    }
    return this.ids.size > 0;
  }

  mutateAsync = async (input: Input, callbacks?: Callbacks<Data, Input>): Promise<Data> => {
    const print = fingerprint(input, this.#options);
    // An autosave that goes back to an earlier value has to be sent again.
    const joinable = this.#options.repeatable ? [] : this.#pending.slice(isHarmless(this.#options) ? -1 : 0);
    const twin = joinable.find(({ call, stop }) => call.digest === print.digest && !stop.signal.aborted);
    if (twin) {
      twin.callbacks = callbacks ?? twin.callbacks;
      return twin.result;
    }

    const last = this.#last;
    const isDoubleClick = last?.call.digest === print.digest && Date.now() - last.at < DOUBLE_CLICK_MS;
    const call = this.#callFor(print, { task: isDoubleClick ? last.call.origin.task : randomId(4) });
    if (!isDoubleClick) this.#last = { call, at: Date.now() };
    const admission = isDoubleClick ? admit(this.#own, call, Date.now()) : undefined;
    const isHeld =
      admission?.do === "hold" || (admission?.do === "refuse" && admission.intent.status === "held");
    // The second half of a double click leaves the first one's success standing.
    return this.#send(call, callbacks, isHeld);
  };

  mutate = (input: Input, callbacks?: Callbacks<Data, Input>): void => {
    // Only an `identity` that throws gets past both the card and `onError`.
    this.mutateAsync(input, callbacks).catch(
      (error) => error instanceof ProblemError || error === this.runs.result.error || console.error(error),
    );
  };

  stop = (): void => {
    for (const { stop } of this.#pending) stop.abort();
    for (const id of this.ids) this.desk.stops.get(id)?.abort();
  };

  reset = (): void => {
    this.stop();
    const { turn, leave } = this.#takePlace();
    const abandoned = [...this.ids];
    for (const pending of this.#pending) pending.isAbandoned = true;
    this.ids.clear();
    this.runs.reset();
    this.desk.notify();
    void turn.then(() => {
      for (const id of abandoned) if (!this.desk.stops.has(id)) this.desk.forget(id, this);
      leave();
    });
    if (abandoned.length > 0)
      Promise.resolve()
        .then(() => this.#options.onSave?.(toSaved(this.#own.filter(isUnfinished))))
        .catch(ignore);
  };

  handlers(intent: Intent): ProblemHandlers {
    const { checkStatus, remaining } = this.#options;
    const abilities = { sends: !!intent.input, checkable: !!checkStatus, narrowable: !!remaining };
    return {
      ...handlersFor(intent, abilities, (choice) => this.#choose(intent.id, choice)),
      stop: this.stop,
    };
  }

  #work(signal: AbortSignal): Work<Input, Data> {
    const { ledger } = this.desk;
    const onLateSuccess = (id: string) => void this.#complete(id);
    return {
      ...toWork(this.#client, this.#options),
      ledger,
      signal,
      onLateSuccess,
      watching: () => this.#watching.signal,
    };
  }

  #callFor(print: Fingerprint, origin: Origin, chosen?: string): Call {
    const { tool, effect, repeatable, remaining } = this.#options;
    const provesNothing = EMPTY.includes(print.digest) || nameIn(this.#options) === undefined;
    return {
      ...{ ...print, tool, effect, repeatable, chosen, narrowable: !!remaining, byPerson: !chosen },
      origin: { ...origin, group: this.#pending.at(-1)?.call.origin.group ?? randomId(4) },
      isUndisturbed: () => true,
      isAnonymous: ({ id }) => provesNothing && !this.ids.has(id),
    };
  }

  /** Its own intents, and the same work where an unmounted hook of its kind left it. */
  #meets(intent: Intent, call: Call): boolean {
    if (this.ids.has(intent.id)) return true;
    if (!isUnfinished(intent) || !(hasInput(intent, call) || hasIdentity(intent, call))) return false;
    return [...this.desk.owners].some(
      (owner) => owner.isGone && owner.scope === this.scope && owner.ids.has(intent.id),
    );
  }

  #send(call: Call, callbacks: Callbacks<Data, Input> | undefined, isQuiet = false): Promise<Data> {
    const { turn, leave } = this.#takePlace();
    const pending = { call, callbacks, stop: new AbortController() } as Pending<Data, Input>;
    const end = () => {
      this.#pending = this.#pending.filter((other) => other !== pending);
      leave();
    };
    const run = () => turn.then(() => this.#run(pending)).finally(end);
    this.#pending.push(pending);
    pending.result = isQuiet
      ? run()
      : this.runs
          .start(
            call.input as Input,
            run,
            this.#whileMounted(() => pending.callbacks),
          )
          .finally(end);
    return pending.result;
  }

  async #run({ call, callbacks, stop, isAbandoned }: Pending<Data, Input>): Promise<Data> {
    if (isAbandoned) throw new ProblemError({ ...STOPPED_PROBLEM, outcome: "not_started" });
    const { desk } = this;
    this.tidy(call);
    let admitted = "";
    const { intent, verdict } = await submit(this.#work(stop.signal), call.input as Input, {
      call,
      newId: randomId,
      meets: (intent) => this.#meets(intent, call),
      onAdmitted: (id) => {
        admitted = id;
        desk.handOver(id, this);
        if (!desk.stops.has(id)) desk.stops.set(id, stop);
        if (callbacks) this.#callbacks.set(id, callbacks);
      },
    }).finally(() => desk.stops.get(admitted) === stop && desk.stops.delete(admitted));
    desk.sweep();
    desk.notify();
    if (verdict && "problem" in verdict) throw new ProblemError(verdict.problem, { cause: verdict.error });
    if (intent.status === "done") return dataFrom(intent);
    throw new ProblemError(desk.problemFor(intent));
  }

  /** As in React Query, the callbacks that were passed to `mutate` do not outlive the component. */
  #whileMounted(callbacks: () => Callbacks<Data, Input> | undefined): Callbacks<Data, Input> {
    const live = () => (this.isGone ? undefined : callbacks());
    return {
      onSuccess: (...args) => live()?.onSuccess?.(...args),
      onError: (...args) => live()?.onError?.(...args),
      onSettled: (...args) => live()?.onSettled?.(...args),
    };
  }

  /** Tells React Query of work that turned out to have finished. */
  async #complete(id: string): Promise<void> {
    const intent = this.desk.ledger.intents.get(id);
    if (intent?.status !== "done" || !this.ids.has(id)) return;
    const callbacks = this.#whileMounted(() => this.#callbacks.get(id));
    await this.runs
      .start(intent.input?.value as Input, async () => dataFrom(intent), callbacks)
      .catch(ignore);
  }

  async #choose(chosenId: string, choice: Choice): Promise<void> {
    const { ledger } = this.desk;
    const sending = this.#pending.find(({ call }) => call.chosen === chosenId);
    if (sending) return sending.result.then(ignore, ignore);
    const work = this.#work(new AbortController().signal);
    if (ledger.intents.get(chosenId)?.status === "running") return;
    if (ledger.intents.get(chosenId)?.lease) await untilIdle(work, chosenId);
    const chosen = ledger.intents.get(chosenId);
    if (!chosen || !this.ids.has(chosenId)) return;

    const { id, changes, next } = consequenceOf(ledger.intents, chosen, choice, work);
    this.desk.handOver(id, this);
    this.#callbacks.set(id, this.#callbacks.get(chosenId));
    // A choice that could not be saved still holds in this page, and nothing is sent unsaved.
    const saving = ledger.commit(() => changes).catch(ignore);
    const input = ledger.intents.get(id)?.input as { value: Input } | undefined;
    if (next === "send" && input) {
      const call = this.#callFor(fingerprint(input.value, work), { task: randomId(4) }, id);
      return this.#send(call, this.#callbacks.get(id)).then(ignore, ignore);
    }
    await saving;
    if (next !== "check" && next !== "look") return;
    if (input && next === "check") await check(work, id, input.value);
    if (input) await investigate(work, id, input.value, next === "check");
    await this.#complete(id);
  }
}

/** Work that was confirmed, and whose function gave no value, has only what it is known to have created. */
function dataFrom<Data>({ result, steps }: Intent): Data {
  const { id, href } = steps.at(-1) ?? {};
  return (result ? result.value : compact({ id, href })) as Data;
}
