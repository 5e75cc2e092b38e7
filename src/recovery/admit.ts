import { isClosed, isUnconfirmed, timeToWait } from "../problem/outcome.js";
import { ProblemError } from "../problem/ProblemError.js";
import { sameJson } from "../problem/sameJson.js";
import { correctIntent, createIntent, type Intent, wouldRepeatWork } from "./intent.js";
import type { RecoveryState, WriteOptions } from "./options.js";

interface Admission<Input> {
  intent: Intent;
  /** What to send: the input, or what is left of it. */
  sent: Input;
}

/** Decides which intent an input belongs to. Throws the open problem if sending now is not safe. */
export function admit<Input>(
  { intent, input: last, problem }: RecoveryState<Input>,
  input: Input,
  { plan, remaining }: WriteOptions<Input>,
): Admission<Input> {
  const labels = typeof plan === "function" ? plan(input) : plan;
  if (!intent || !problem || isClosed(problem) || problem.outcome === "completed") {
    return { intent: createIntent(labels), sent: input };
  }
  if (isUnconfirmed(problem) || timeToWait(problem, Date.now()) > 0) throw new ProblemError(problem);
  if (wouldRepeatWork(intent)) {
    if (!remaining) throw new ProblemError(problem);
    return { intent: correctIntent(intent, labels), sent: remaining(input, problem) };
  }
  const unchanged = !!last && sameJson(last.value, input);
  return { intent: unchanged ? intent : correctIntent(intent, labels), sent: input };
}
