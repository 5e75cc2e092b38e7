import type { QueryClient } from "@tanstack/react-query";
import type { ProblemHandlers } from "../problem/handlers.js";
import { ProblemError } from "../problem/ProblemError.js";
import { admit } from "../recovery/admit.js";
import { type Call, type Fingerprint, fingerprint } from "../recovery/call.js";
import { type Choice, handlersFor, weighChoice } from "../recovery/choose.js";
import { createQueue } from "../recovery/createQueue.js";
import { digestInput } from "../recovery/input.js";
import { type Intent, isHarmless } from "../recovery/intent.js";
import { check, investigate } from "../recovery/investigate.js";
import { randomId } from "../recovery/keys.js";
import { STOPPED_PROBLEM } from "../recovery/reduce.js";
import { untilIdle } from "../recovery/runner.js";
import { submit } from "../recovery/submit.js";
import { compact } from "../recovery/toView.js";
import type { Work } from "../recovery/work.js";
import { type Desk, deskFor } from "./Desk.js";
import { type Callbacks, MutationRuns } from "./MutationRuns.js";
import { nameIn, type ProblemMutationOptions, toWork } from "./mutationOptions.js";
import { OwnWork } from "./OwnWork.js";
import { fromSaved } from "./savedMutation.js";

const DOUBLE_CLICK_MS = 500;

/** Inputs that say nothing of what they are about. */
const EMPTY = [undefined, null, "", {}, []].map(digestInput);

const ignore = (): void => {};

/** Work that was confirmed, and whose function gave no value, has only what it is known to have created. */
function dataFrom<Data>({ result, steps }: Intent): Data {
  const { id, href } = steps.at(-1) ?? {};
  return (result ? result.value : compact({ id, href })) as Data;
}

/** A call from its arrival until its function has ended. */
interface Pending<Data, Input> {
  call: Call;
  callbacks?: Callbacks<Data, Input>;
  stop: AbortController;
  result: Promise<Data>;
  isAbandoned?: boolean;
}

/** One hook's calls. It turns them into events, and leaves every decision to `admit` and `reduce`. */
export class Mutator<Data, Input> {
  readonly desk: Desk;
  readonly own: OwnWork;
  readonly runs: MutationRuns<Data, Input>;
  readonly restored: Intent[];
  readonly #client: QueryClient;
  readonly #takePlace = createQueue();
  /** Those that were passed to `mutate`, by intent. */
  readonly #callbacks = new Map<string, Callbacks<Data, Input> | undefined>();
  readonly #pending = new Set<Pending<Data, Input>>();
  #options: ProblemMutationOptions<Data, Input>;
  #last: { call: Call; at: number } | undefined;
  #watching = new AbortController();

  constructor(client: QueryClient, options: ProblemMutationOptions<Data, Input>) {
    this.#client = client;
    this.#options = options;
    this.desk = deskFor(client);
    this.restored = options.saved ? fromSaved(options.saved, options) : [];
    const hook = {
      // With no name, a hook is known only by its function's source.
      scope: () => nameIn(this.#options) ?? String(this.#options.mutationFn),
      isBusy: () => this.#pending.size > 0,
      handlers: (intent: Intent) => this.#handlers(intent),
      onSave: () => this.#options.onSave,
    };
    this.own = new OwnWork(this.desk, hook, this.restored);
    this.runs = new MutationRuns(client, options, this.desk.notify, () => !this.own.isGone);
  }

  setOptions(options: ProblemMutationOptions<Data, Input>): void {
    this.#options = options;
    this.runs.setOptions(options);
  }

  mount(): () => void {
    if (this.#watching.signal.aborted) this.#watching = new AbortController();
    this.own.mount();
    return () => {
      this.#watching.abort();
      this.own.unmount();
    };
  }

  mutateAsync = async (input: Input, callbacks?: Callbacks<Data, Input>): Promise<Data> => {
    const print = fingerprint(input, this.#options);
    // An autosave that goes back to an earlier value has to be sent again.
    const joinable = this.#options.repeatable
      ? []
      : [...this.#pending].slice(isHarmless(this.#options) ? -1 : 0);
    const twin = joinable.find(({ call, stop }) => call.digest === print.digest && !stop.signal.aborted);
    if (twin) {
      twin.callbacks = callbacks ?? twin.callbacks;
      return twin.result;
    }

    const last = this.#last;
    if (last?.call.digest !== print.digest || Date.now() - last.at >= DOUBLE_CLICK_MS) {
      this.#last = { call: this.#callFor(print), at: Date.now() };
      return this.#send(this.#last.call, callbacks);
    }
    // The second half of a double click asks for nothing new, and leaves the first one's success standing.
    const call = this.#callFor(print, last.call.origin.task);
    const admission = admit(this.own.intents, call, Date.now());
    const isHeld =
      admission.do === "hold" || (admission.do === "refuse" && admission.intent.status === "held");
    return this.#send(call, callbacks, isHeld);
  };

  mutate = (input: Input, callbacks?: Callbacks<Data, Input>): void => {
    this.mutateAsync(input, callbacks).catch((error) => {
      // An `identity` that throws gets past both the card and `onError`.
      if (!(error instanceof ProblemError) && error !== this.runs.result.error) console.error(error);
    });
  };

  stop = (): void => {
    for (const { stop } of this.#pending) stop.abort();
    for (const id of this.own.ids) this.desk.stops.get(id)?.abort();
  };

  reset = (): void => {
    const { own, desk } = this;
    const abandoned = [...own.ids];
    this.stop();
    for (const pending of this.#pending) pending.isAbandoned = true;
    own.ids.clear();
    this.runs.reset();
    desk.notify();
    if (abandoned.length > 0) own.save().catch(ignore);
    // They leave the ledger once the attempt that was stopped has ended.
    const { turn, leave } = this.#takePlace();
    void turn.then(() => {
      for (const id of abandoned) if (!desk.stops.has(id)) desk.forget(id, own);
      leave();
    });
  };

  #handlers(intent: Intent): ProblemHandlers {
    const { checkStatus, remaining } = this.#options;
    const abilities = { sends: !!intent.input, checkable: !!checkStatus, narrowable: !!remaining };
    return {
      ...handlersFor(intent, abilities, (choice) => this.#choose(intent.id, choice)),
      stop: this.stop,
    };
  }

  #work(signal = new AbortController().signal): Work<Input, Data> {
    return {
      ...toWork(this.#client, this.#options),
      ledger: this.desk.ledger,
      signal,
      watching: () => this.#watching.signal,
      onLateSuccess: (id) => void this.#complete(id),
    };
  }

  #callFor(print: Fingerprint, task = randomId(4), chosen?: string): Call {
    const { tool, effect, repeatable, remaining } = this.#options;
    const provesNothing = EMPTY.includes(print.digest) || nameIn(this.#options) === undefined;
    const group = [...this.#pending].at(-1)?.call.origin.group ?? randomId(4);
    return {
      ...print,
      tool,
      effect,
      repeatable,
      chosen,
      narrowable: !!remaining,
      byPerson: !chosen,
      origin: { task, group },
      isUndisturbed: () => true,
      isAnonymous: ({ id }) => provesNothing && !this.own.ids.has(id),
    };
  }

  /** A `quiet` call does not go through React Query. */
  #send(call: Call, callbacks: Callbacks<Data, Input> | undefined, isQuiet = false): Promise<Data> {
    const { turn, leave } = this.#takePlace();
    const pending = { call, callbacks, stop: new AbortController() } as Pending<Data, Input>;
    const end = () => {
      this.#pending.delete(pending);
      leave();
    };
    const run = () => turn.then(() => this.#run(pending)).finally(end);
    this.#pending.add(pending);
    // If `onMutate` throws, the function is never run.
    pending.result = isQuiet
      ? run()
      : this.runs.start(call.input as Input, run, () => pending.callbacks).finally(end);
    return pending.result;
  }

  async #run({ call, callbacks, stop, isAbandoned }: Pending<Data, Input>): Promise<Data> {
    if (isAbandoned) throw new ProblemError({ ...STOPPED_PROBLEM, outcome: "not_started" });
    const { desk, own } = this;
    own.prepareFor(call);
    for (const id of this.#callbacks.keys()) if (!own.ids.has(id)) this.#callbacks.delete(id);

    const ending = submit(this.#work(stop.signal), call.input as Input, {
      call,
      newId: randomId,
      meets: (intent) => own.ids.has(intent.id) || desk.wasLeftFor(own, intent, call),
      onAdmitted: (id) => {
        desk.handOver(id, own);
        if (!desk.stops.has(id)) desk.stops.set(id, stop);
        if (callbacks) this.#callbacks.set(id, callbacks);
      },
    });
    const { intent, verdict } = await ending.finally(() => desk.release(stop));
    if (verdict && "problem" in verdict) throw new ProblemError(verdict.problem, { cause: verdict.error });
    if (intent.status === "done") return dataFrom(intent);
    throw new ProblemError(desk.problemFor(intent));
  }

  /** Tells React Query of work that turned out to have finished. */
  async #complete(id: string): Promise<void> {
    const intent = this.desk.ledger.intents.get(id);
    if (intent?.status !== "done" || !this.own.ids.has(id)) return;
    const callbacks = this.#callbacks.get(id);
    await this.runs
      .start(
        intent.input?.value as Input,
        async () => dataFrom(intent),
        () => callbacks,
      )
      .catch(ignore);
  }

  async #choose(chosenId: string, choice: Choice): Promise<void> {
    const { ledger } = this.desk;
    const work = this.#work();
    const isUnderWay = [...this.#pending].some(({ call }) => call.chosen === chosenId);
    if (isUnderWay || ledger.intents.get(chosenId)?.status === "running") return;
    if (ledger.intents.get(chosenId)?.lease) await untilIdle(work, chosenId);
    const chosen = ledger.intents.get(chosenId);
    if (!chosen || !this.own.ids.has(chosenId)) return;

    const { id, changes, next } = weighChoice(ledger.intents, chosen, choice, work);
    this.desk.handOver(id, this.own);
    this.#callbacks.set(id, this.#callbacks.get(chosenId));
    // A choice that could not be saved still holds in this page, and nothing is sent unsaved.
    const saving = ledger.commit(() => changes).catch(ignore);
    const input = ledger.intents.get(id)?.input as { value: Input } | undefined;
    if (next === "send" && input) {
      const call = this.#callFor(fingerprint(input.value, work), undefined, id);
      return this.#send(call, this.#callbacks.get(id)).then(ignore, ignore);
    }
    await saving;
    if (next !== "check" && next !== "look") return;
    if (input && next === "check") await check(work, id, input.value);
    if (input) await investigate(work, id, input.value, next === "check");
    await this.#complete(id);
  }
}
