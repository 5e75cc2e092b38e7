import type { MutateOptions } from "@tanstack/react-query";
import type { ProblemHandlers } from "../problem/handlers.js";
import { safeRepeat } from "../problem/nextActions.js";
import { isClosed } from "../problem/outcome.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { Problem } from "../problem/problem.js";
import { sameJson } from "../problem/sameJson.js";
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

const ignore = (): void => {};

/** Joins one React Query mutation to one recovery machine, so that every attempt passes through both. */
export class MutationSession<Data, Input> {
  readonly machine: RecoveryMachine<Input>;
  readonly restored: Problem | undefined;
  #mutation!: Mutation<Data, Input>;
  #recoverable!: Recoverable<Input, Data>;
  #call: Call<Data, Input> | undefined;
  /** The value of a function that turned out to have finished, on its way to `onSuccess`. */
  #recovered: { value: Data } | undefined;

  constructor(options: RecoveryOptions<Input>, saved: SavedMutation | null | undefined) {
    const { intent, input } = saved ? fromSaved<Input>(saved, options.context) : {};
    this.machine = new RecoveryMachine(options, intent, input);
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
      return await this.machine.run(input, this.#recoverable);
    } finally {
      if (call) call.over = true;
    }
  };

  /** A second call with the same input is a double click, and joins the first. */
  mutateAsync = (input: Input, callbacks?: Callbacks<Data, Input>): Promise<Data> => {
    const running = this.#call;
    if (running && sameJson(running.input, input)) return running.result;
    if (running && !running.over) {
      return Promise.reject(
        new Error("problem-ui: this mutation is still running, so a second input was not sent."),
      );
    }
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
      ...(input && checkStatus && { check_status: () => this.machine.check().then(this.#finish) }),
      settle: (_, event) => {
        this.machine.settle(event);
        return this.#finish();
      },
      skip: () => this.machine.settle({ status: "skipped" }),
      stop: this.stop,
    };
  }

  #sendAgain = async (): Promise<void> => {
    const { problem, input } = this.machine.getState();
    if (problem && input && !isClosed(problem) && safeRepeat(problem)) {
      await this.mutateAsync(input.value).catch(ignore);
    }
  };

  /** Tells React Query when an answer shows that the mutation had succeeded after all. */
  #finish = async (): Promise<void> => {
    if (this.machine.getState().problem?.settled !== "completed") return;
    const recovered = await this.machine.probe(this.#recoverable);
    const { input, problem } = this.machine.getState();
    if (this.#call || problem?.outcome !== "completed") return;
    if (!recovered || !input) return this.#mutation.reset();
    this.#recovered = recovered;
    await this.mutateAsync(input.value).catch(ignore);
  };
}
