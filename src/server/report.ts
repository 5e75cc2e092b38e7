import { ID_MISSING, STOPPED } from "../problem/kinds.js";
import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { toProblem } from "../read/toProblem.js";
import type { Failure } from "../recovery/judge.js";
import { randomId } from "../recovery/keys.js";

/** Your log. It alone gets the raw error, and `problem.reference` is the reference on the person's card. */
export type OnError = (error: unknown, problem: Problem) => void;

const logToConsole: OnError = (error, { reference }) => console.error(`[${reference}]`, error);

/** Hands a failure to the host's log, and returns its Problem with the reference that ties the two. */
export function report({ problem, error }: Failure, onError: OnError = logToConsole): Problem {
  if (problem.code === STOPPED || problem.code === ID_MISSING) return problem;
  const referenced = { ...problem, reference: problem.reference ?? `err_${randomId(5)}` };
  try {
    onError(error, referenced);
  } catch (logFailure) {
    // A broken log must not cost the person the record of what was done.
    console.error(logFailure);
  }
  return referenced;
}

/** Logs the failure of a reply itself, such as the provider's, and gives the Problem that the page may see. */
export function reportReplyFailure(
  error: unknown,
  { rules, onError }: Pick<ReadContext, "rules"> & { onError?: OnError },
): Problem {
  return report({ problem: toProblem(error, { effect: "read", rules, strict: true }), error }, onError);
}
