import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { readFailure, readResult } from "../read/readFailure.js";

export interface Failure {
  problem: Problem;
  /** What was thrown or returned. */
  error: unknown;
  returned?: boolean;
}

export type Verdict<Result> = { value: Result } | Failure;

/** Runs a function and reads its failure, whether that was thrown or hides inside what it returned. */
export async function judge<Result>(
  run: () => Result | PromiseLike<Result>,
  context: ReadContext,
): Promise<Verdict<Result>> {
  try {
    const value = await run();
    const problem = await readResult(value, context);
    return problem ? { problem, error: value, returned: true } : { value };
  } catch (error) {
    return { problem: await readFailure(error, context), error };
  }
}
