/** What a step's function is given. */
export interface StepContext {
  /** The same for every attempt at this step. Send it as the `Idempotency-Key` header. */
  idempotencyKey: string;
  signal: AbortSignal;
}

/**
 * Runs one side effect, unless an earlier attempt completed it. The function returns the ID of what it
 * created, an object with an `id` and perhaps an `href`, or the `Response`. The step resolves with the ID
 * alone, or `""` without one, because that is all that a resume has. `key` defaults to the label.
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

export type Execute<Result> = (context: RunContext) => Result | PromiseLike<Result>;
