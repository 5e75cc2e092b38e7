import type { Problem } from "../problem/problem.js";
import type { StatusAnswer } from "../problem/settle.js";

/** What a step's function is given. */
export interface StepContext {
  /** The same for every attempt at this step. Send it as the `Idempotency-Key` header. */
  idempotencyKey: string;
  signal: AbortSignal;
}

/**
 * Runs one side effect, unless an earlier attempt completed it. The function returns the ID of what it
 * created, the record, or the `Response`. The step resolves with the ID alone, or `""` if there is none,
 * because that is all that a resume has. `key` defaults to the label.
 */
export type StepRunner = (
  label: string,
  run: (context: StepContext) => unknown,
  options?: { key?: string },
) => Promise<string>;

/** What a recoverable function is given. */
export interface RunContext extends StepContext {
  step: StepRunner;
}

/** Which side effect a status check is about. */
export interface StatusQuery<Input> {
  input: Input;
  /** The key that the step, or the only request, was given. */
  idempotencyKey: string;
  /** Absent when the function has no steps. */
  step?: { key: string; label: string };
}

/** What a host can tell us about one of its writes, in the hooks and in the guard alike. */
export interface WriteOptions<Input> {
  /** What the person calls it: "Send invoice". */
  operation?: string;
  /** The labels of all the steps, so that the card can name those still to come. */
  plan?: readonly string[] | ((input: Input) => readonly string[]);
  /** Finds out whether a write with an unknown outcome went through. Without it the person is asked. */
  checkStatus?: (query: StatusQuery<Input>) => StatusAnswer | PromiseLike<StatusAnswer>;
  /** What makes an input this piece of work, such as its order number. It spares the person a question. */
  identity?: (input: Input) => unknown;
  /** Cuts a batch down to what is left, given its rows as `problem.steps`. Without it, it is never sent again. */
  remaining?: (input: Input, problem: Problem) => Input;
  /** Lets an equal write run again straight after a success, as rolling a die should. */
  repeatable?: boolean;
}
