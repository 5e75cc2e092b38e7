import { mayHaveRun, overallOutcome } from "../problem/outcome.js";
import type { Outcome, Problem } from "../problem/problem.js";
import { type Intent, isOurs, isUnknown, type StepRecord, usesSteps, wouldRepeatWork } from "./intent.js";

/** The part of a problem's outcome that its own steps do not account for. */
export function unlistedOutcome({ outcome, steps }: Problem): Outcome {
  return overallOutcome(steps) === outcome ? "not_started" : outcome;
}

/** After only the open rows of a batch were sent, the answers go back into those rows' places. */
function withRemainder(steps: StepRecord[], problem: Problem): StepRecord[] {
  const isOpen = (step: StepRecord) => !isOurs(step) && !mayHaveRun(step);
  const { steps: answers = [] } = problem;
  if (answers.length === 0) {
    const unsure = problem.outcome !== "not_started";
    return steps.map((step) => (unsure && isOpen(step) ? { ...step, status: "unknown" } : step));
  }
  if (answers.length !== steps.filter(isOpen).length) {
    // A reply may report on the whole of the work again.
    const reported = new Set(answers.flatMap(({ id }) => id ?? []));
    const stands = (step: StepRecord) =>
      !isOpen(step) && (isOurs(step) || step.carried || !reported.has(step.id ?? ""));
    return [...steps.filter(stands), ...answers];
  }
  let next = 0;
  return steps.map((step) => (isOpen(step) ? (answers[next++] as StepRecord) : step));
}

function stepsAfter(intent: Intent, problem: Problem): StepRecord[] {
  if (wouldRepeatWork(intent)) return withRemainder(intent.steps, problem);
  // A request that is sent whole reports on all of its rows again.
  const stands = (step: StepRecord) => isOurs(step) || (!problem.steps && mayHaveRun(step));
  return [...intent.steps.filter(stands), ...(problem.steps ?? [])];
}

function restAfter(intent: Intent, steps: StepRecord[], problem: Problem): Outcome {
  const rest = unlistedOutcome(problem);
  // A refusal speaks only for its own attempt.
  if (intent.effect === "read" || (intent.rest !== "not_started" && rest !== "unknown")) return intent.rest;
  if (rest === "partial") return rest;
  if (steps.some(isUnknown)) return intent.rest;
  // A function with no declared effect may have done anything before it failed.
  if (!intent.effect) return "unknown";
  // One that uses steps has promised that they hold all of its side effects.
  return usesSteps(intent) ? intent.rest : rest;
}

/** What a failed attempt proves about the side effects. */
export function afterFailure(intent: Intent, problem: Problem): Pick<Intent, "steps" | "rest"> {
  const steps = stepsAfter(intent, problem);
  return { steps, rest: restAfter(intent, steps, problem) };
}
