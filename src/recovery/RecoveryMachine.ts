import { timeToWait } from "../problem/outcome.js";
import { ProblemError } from "../problem/ProblemError.js";
import { sameJson } from "../problem/sameJson.js";
import type { Settlement } from "../problem/settle.js";
import { admit } from "./admit.js";
import { checkIntent } from "./checkIntent.js";
import { cleanSettlement } from "./creation.js";
import {
  completeIntent,
  type Intent,
  problemOf,
  settleIntent,
  usesSteps,
  wouldRepeatWork,
} from "./intent.js";
import type { RecoveryOptions, RecoveryState } from "./options.js";
import { type Journal, runAttempt } from "./runAttempt.js";
import { runWithRetries } from "./runWithRetries.js";
import type { RunContext } from "./steps.js";

export type Recoverable<Input, Result> = (input: Input, context: RunContext) => Result | PromiseLike<Result>;

/** Carries one intent at a time through its attempts, and refuses any that could repeat a side effect. */
export class RecoveryMachine<Input> {
  options: RecoveryOptions<Input>;
  #state: RecoveryState<Input>;
  #listeners = new Set<() => void>();
  /** Set while the function is being run or is about to be retried. */
  #current: AbortController | undefined;
  #retries = new AbortController();

  constructor(options: RecoveryOptions<Input>, intent?: Intent, input?: { value: Input }) {
    this.options = options;
    this.#state = { intent, input, problem: intent && problemOf(intent) };
  }

  getState = (): RecoveryState<Input> => this.#state;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Starts an intent, or continues the open one. Rejects with a `ProblemError`, also when it refuses. */
  async run<Result>(input: Input, recoverable: Recoverable<Input, Result>): Promise<Result> {
    if (this.#current) throw new Error("Another attempt is still running, so this one was not sent.");
    const { intent, sent } = admit(this.#state, input, this.options);
    const continues = intent.id === this.#state.intent?.id;
    this.#state = { intent, input: { value: input }, problem: continues ? this.#state.problem : undefined };

    const verdict = await this.#exclusively(intent, (journal, signal) =>
      runWithRetries<Result>((context) => recoverable(sent, context), {
        journal,
        signal,
        options: this.options,
        retrySignal: () => AbortSignal.any([signal, this.#retries.signal]),
        onWait: (problem) => this.#set({ ...this.#state, problem }),
      }),
    );
    const abandoned = this.#state.intent?.id !== intent.id;
    if ("value" in verdict) {
      if (!abandoned) this.#set({ ...this.#state, problem: undefined });
      return verdict.value;
    }
    if (!abandoned) this.#show(this.#state.intent as Intent);
    throw new ProblemError(verdict.problem, { cause: verdict.error });
  }

  /** Ends the wait or the attempt in flight. A write in flight is left with an unknown outcome. */
  stop = (): void => this.#current?.abort();

  /** While nobody is watching, no automatic retry is sent. An attempt in flight carries on. */
  allowRetries(allowed: boolean): void {
    if (!allowed) this.#retries.abort();
    else if (this.#retries.signal.aborted) this.#retries = new AbortController();
  }

  abandon(): void {
    this.stop();
    this.#current = undefined;
    this.#set({});
  }

  settle(event: Settlement): void {
    const { intent } = this.#state;
    if (intent && !this.#current) this.#show(settleIntent(intent, cleanSettlement(event)));
  }

  /** Settles what the host's `checkStatus` can. Like everything else, it waits for `retryAt`. */
  async #check(): Promise<void> {
    const { intent, input, problem } = this.#state;
    const { checkStatus } = this.options;
    if (!intent || !input || !problem || !checkStatus || timeToWait(problem, Date.now()) > 0) return;
    let expected: Intent | undefined = intent;
    for await (const answer of checkIntent(intent, input.value, checkStatus)) {
      // An answer is worth nothing once something else has happened to the intent.
      if (this.#state.intent !== expected) return;
      this.settle(answer);
      expected = this.#state.intent;
    }
  }

  /**
   * Once every known step is completed, replays the function without running any other. It either
   * reaches its end, which closes the intent and gives its value, or names the step that is left.
   */
  async probe<Result>(recoverable: Recoverable<Input, Result>): Promise<{ value: Result } | undefined> {
    const { intent, input } = this.#state;
    const { context } = this.options;
    if (!intent || !input || this.#current || !context.effect || !usesSteps(intent)) return;
    if (wouldRepeatWork(intent) || intent.steps.some(({ status }) => status !== "completed")) return;

    const verdict = await this.#exclusively(intent, (journal, signal) =>
      runAttempt((run) => recoverable(input.value, run), { journal, signal, context, dry: true }),
    );
    const probed = this.#state.intent;
    if (probed?.id !== intent.id) return;
    const finished = verdict !== "halted" && "value" in verdict;
    this.#show(finished ? completeIntent(probed) : { ...probed, done: false });
    return finished ? verdict : undefined;
  }

  /** Checks and probes until nothing more can be found out. Gives the function's value if it had finished. */
  async investigate<Result>(
    recoverable?: Recoverable<Input, Result>,
  ): Promise<{ value: Result } | undefined> {
    let recovered: { value: Result } | undefined;
    let before: Intent | undefined;
    // After an unwatched attempt, each step that is confirmed brings the next one into doubt.
    do {
      before = this.#state.intent;
      await this.#check();
      recovered = recoverable && (await this.probe(recoverable));
    } while (
      !recovered &&
      this.#state.intent?.unwatched &&
      !sameJson(before?.steps, this.#state.intent.steps)
    );
    return recovered;
  }

  #set(state: RecoveryState<Input>): unknown {
    this.#state = state;
    for (const listener of this.#listeners) listener();
    const saving = (async () => this.options.onChange?.(state))();
    // Only a side effect that has yet to start can do anything about a failed save.
    saving.catch(() => {});
    return saving;
  }

  #show(intent: Intent): unknown {
    return this.#set({ ...this.#state, intent, problem: problemOf(intent) });
  }

  /** Writes to an abandoned intent go nowhere, and those that come after Stop show at once. */
  async #exclusively<T>(
    start: Intent,
    task: (journal: Journal, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    let last = start;
    const isOpen = () => this.#state.intent?.id === start.id;
    const journal: Journal = {
      read: () => (isOpen() ? (this.#state.intent as Intent) : last),
      write: (intent) => {
        last = intent;
        if (isOpen()) return this.#current ? this.#set({ ...this.#state, intent }) : this.#show(intent);
      },
    };
    const controller = new AbortController();
    this.#current = controller;
    try {
      return await task(journal, controller.signal);
    } finally {
      if (this.#current === controller) this.#current = undefined;
    }
  }
}
