import { hasCompletedWork, isClosed, isUnconfirmed, timeToWait } from "../problem/outcome.js";
import { ProblemError } from "../problem/ProblemError.js";
import { sameJson } from "../problem/sameJson.js";
import { correctIntent, createIntent, type Intent, isOurs, wouldRepeatWork } from "./intent.js";
import type { RecoveryState, WriteOptions } from "./options.js";

interface Admission<Input> {
  intent: Intent;
  /** What to send: the input, or what is left of it. */
  sent: Input;
}

/** Whether an input belongs to the same piece of work as the last one, as far as the host has said. */
export function isSameWork<Input>(
  { input: last }: RecoveryState<Input>,
  input: Input,
  { identity }: WriteOptions<Input>,
): boolean {
  return !identity || !last || sameJson(identity(last.value), identity(input));
}

/** Decides which intent an input belongs to. Throws the open problem if sending now is not safe. */
export function admit<Input>(
  state: RecoveryState<Input>,
  input: Input,
  options: WriteOptions<Input>,
): Admission<Input> {
  const { intent, input: last, problem } = state;
  const { plan, remaining } = options;
  const labels = typeof plan === "function" ? plan(input) : plan;
  const fresh = (): Admission<Input> => ({ intent: createIntent(labels), sent: input });
  if (!intent || !problem || isClosed(problem) || problem.outcome === "completed") return fresh();
  if (isUnconfirmed(problem) || timeToWait(problem, Date.now()) > 0) throw new ProblemError(problem);

  if (!isSameWork(state, input, options)) {
    if (hasCompletedWork(problem)) throw new ProblemError(problem);
    return fresh();
  }
  if (wouldRepeatWork(intent)) {
    if (!remaining) throw new ProblemError(problem);
    // Our own steps are left out, so that each row keeps its index.
    const steps = intent.steps.filter((step) => !isOurs(step));
    return { intent: correctIntent(intent, labels), sent: remaining(input, { ...problem, steps }) };
  }
  const unchanged = !!last && sameJson(last.value, input);
  return { intent: unchanged ? intent : correctIntent(intent, labels), sent: input };
}
