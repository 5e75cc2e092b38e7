import { BUDGET_SPENT, KINDS, OFFLINE, POSSIBLE_REPEAT, STOPPED } from "../problem/kinds.js";
import type { Outcome, Problem, ProblemKind } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { toProblem } from "../read/toProblem.js";

/** Makes a failure that began on our side, so that there is no response to read. */
function clientProblem(kind: ProblemKind, code: string, outcome: Outcome): (context: ReadContext) => Problem {
  const { recovery, duration } = KINDS[kind];
  return (context) => toProblem({ type: "about:blank", kind, code, recovery, duration, outcome }, context);
}

/** A call that was held back, so that it is known not to have started. */
export const offlineProblem = clientProblem("network", OFFLINE, "not_started");

/** A call that ended without an answer: Stop, a reload or a dropped connection. */
export const stoppedProblem = clientProblem("network", STOPPED, "unknown");

export const budgetProblem = clientProblem("unexpected", BUDGET_SPENT, "not_started");

export const possibleRepeatProblem = clientProblem("needs_decision", POSSIBLE_REPEAT, "not_started");

/** A side effect that did not start, because its record could not be saved first. */
export const unsavedProblem = clientProblem("unexpected", "client_not_saved", "not_started");
