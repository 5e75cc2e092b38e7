import type { MutateOptions } from "@tanstack/react-query";
import type { ProblemHandlers } from "../problem/handlers.js";
import { safeRepeat } from "../problem/nextActions.js";
import { isClosed } from "../problem/outcome.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { Problem } from "../problem/problem.js";
import { sameJson } from "../problem/sameJson.js";
import { isSameWork } from "../recovery/admit.js";
import { stoppedProblem } from "../recovery/clientProblems.js";
import { wouldRepeatWork } from "../recovery/intent.js";
import type { RecoveryOptions } from "../recovery/options.js";
import { type Recoverable, RecoveryMachine } from "../recovery/RecoveryMachine.js";
import { fromSaved, type SavedMutation } from "./savedMutation.js";

// biome-ignore lint/suspicious/noExplicitAny: what `onMutate` returns only passes through here
type Callbacks<Data, Input> = MutateOptions<Data, Error, Input, any>;

interface Mutation<Data, Input> {
  mutateAsync(input: Input, callbacks?: Callbacks<Data, Input>): Promise<Data>;
  reset(): void;
}

interface Call<Data, Input> {
  input: Input;
  result: Promise<Data>;
  /** Its outcome is in, though React Query's callbacks may still be running. */
  over?: boolean;
  stopped?: boolean;
}

type Running = Set<Pick<RecoveryMachine<unknown>, "getState">>;

/** An attempt outlives its component. One that mounts with the same saved state must watch it, not start over. */
const runningInPage: Running = new Set();

const STILL_RUNNING = "problem-ui: this mutation is still running, so a second input was not sent.";

const ignore = (): void => {};

/** Joins one React Query mutation to one recovery machine, so that every attempt passes through both. */
export class MutationSession<Data, Input> {
  readonly machine: RecoveryMachine<Input>;
  readonly restored: Problem | undefined;
  readonly #running: Running;
  #mutation!: Mutation<Data, Input>;
  #recoverable!: Recoverable<Input, Data>;
  #call: Call<Data, Input> | undefined;
  /** The last input for this work, which a wait or an unknown outcome may have kept from being sent. */
  #latest: { value: Input } | undefined;
  /** The value of a function that turned out to have finished, on its way to `onSuccess`. */
  #recovered: { value: Data } | undefined;

  constructor(
    options: RecoveryOptions<Input>,
    saved: SavedMutation | null | undefined,
    running = runningInPage,
  ) {
    this.#running = running;
    const { intent, input } = saved ? fromSaved<Input>(saved, options.context) : {};
    const stillRunning =
      intent && [...running].find((machine) => machine.getState().intent?.id === intent.id);
    this.machine =
      (stillRunning as RecoveryMachine<Input> | undefined) ?? new RecoveryMachine(options, intent, input);
    this.restored = this.machine.getState().problem;
  }

  connect(mutation: Mutation<Data, Input>, recoverable: Recoverable<Input, Data>): void {
    this.#mutation = mutation;
    this.#recoverable = recoverable;
  }

  /** React Query's `mutationFn`. */
  execute = async (input: Input): Promise<Data> => {
    const call = this.#call;
    const recovered = this.#recovered;
    this.#recovered = undefined;
    try {
      if (recovered) return recovered.value;
      // Stop can come while `onMutate` is still running, before the machine has anything to stop.
      if (!call || call.stopped) throw new ProblemError(stoppedProblem({ effect: "read" }));
      const { machine } = this;
      if (isSameWork(machine.getState(), input, machine.options)) this.#latest = { value: input };
      if (this.#running.has(machine)) throw new Error(STILL_RUNNING);
      this.#running.add(machine);
      return await machine.run(input, this.#recoverable).finally(() => this.#running.delete(machine));
    } finally {
      if (call) call.over = true;
    }
  };

  /** A second call with the same input is a double click, and joins the first. */
  mutateAsync = (input: Input, callbacks?: Callbacks<Data, Input>): Promise<Data> => {
    const current = this.#call;
    if (current && sameJson(current.input, input)) return current.result;
    if (current && !current.over) return Promise.reject(new Error(STILL_RUNNING));
    const call: Call<Data, Input> = {
      input,
      result: this.#mutation.mutateAsync(input, callbacks).finally(() => {
        if (this.#call === call) this.#call = undefined;
      }),
    };
    this.#call = call;
    return call.result;
  };

  mutate = (input: Input, callbacks?: Callbacks<Data, Input>): void => {
    const result = this.mutateAsync(input, callbacks);
    // A refused input reaches neither the card nor `onError`, so it must not vanish in silence.
    result.catch(result === this.#call?.result ? ignore : console.error);
  };

  stop = (): void => {
    if (this.#call) this.#call.stopped = true;
    this.machine.stop();
  };

  reset = (): void => {
    this.#call = undefined;
    this.#latest = undefined;
    this.#running.delete(this.machine);
    this.machine.abandon();
    this.#mutation.reset();
  };

  /** Only the handlers that can keep their promise. The card shows the other actions as advice. */
  handlers(): ProblemHandlers {
    const { intent, input } = this.machine.getState();
    const { checkStatus, remaining } = this.machine.options;
    const canSend = intent && input && (remaining || !wouldRepeatWork(intent));
    return {
      ...(canSend && { retry: this.#sendAgain, resume: this.#sendAgain }),
      ...(input &&
        checkStatus && {
          check_status: () => this.machine.investigate(this.#recoverable).then(this.#finish),
        }),
      settle: async (_, event) => {
        this.machine.settle(event);
        if (event.status === "completed") await this.#finish(await this.machine.probe(this.#recoverable));
      },
      skip: () => this.machine.settle({ status: "skipped" }),
      stop: this.stop,
    };
  }

  #sendAgain = async (): Promise<void> => {
    const state = this.machine.getState();
    const { problem, input } = state;
    if (problem && input && !isClosed(problem) && safeRepeat(problem)) {
      const latest =
        this.#latest && isSameWork(state, this.#latest.value, this.machine.options) ? this.#latest : input;
      await this.mutateAsync(latest.value).catch(ignore);
    }
  };

  /** Tells React Query when an answer shows that the mutation had succeeded after all. */
  #finish = async (recovered: { value: Data } | undefined): Promise<void> => {
    const { input, problem } = this.machine.getState();
    if (this.#call || problem?.outcome !== "completed") return;
    if (!recovered || !input) return this.#mutation.reset();
    this.#recovered = recovered;
    await this.mutateAsync(input.value).catch(ignore);
  };
}
