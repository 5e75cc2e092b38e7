import { isProblem } from "../problem/isProblem.js";
import type { Effect, Problem } from "../problem/problem.js";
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
    const problem = await readFailure(error, context);
    // A schema's error may be about the answer to a write that landed, so it is no evidence of a refusal.
    const fromSchema = error instanceof Error && "issues" in error && !problem.status && !problem.readOnly;
    return { problem: fromSchema ? { ...problem, outcome: "unknown" } : problem, error };
  }
}

/** Whether a tool returned an error in its own words, with no sign that a request of its went astray. */
export function answersForItself({ problem, error, returned }: Failure, effect: Effect | undefined): boolean {
  const { steps, status = 0, kind, duration, outcome, reference } = problem;
  if (!returned || effect === "read" || steps || error instanceof Response || error instanceof Error)
    return false;
  if (status >= 499 || kind === "timeout" || kind === "network" || kind === "unavailable") return false;
  // A server that withheld an exception gives only its reference.
  if (outcome !== "not_started" && (reference || status || isProblem(error))) return false;
  // With a declared effect, a status or a wait proves a refusal, and that makes the better card.
  return !effect || !(status || duration === "temporary" || isProblem(error));
}
