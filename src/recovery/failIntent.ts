import { outcomeOf } from "../problem/outcome.js";
import type { Effect, Outcome, Problem, Step } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { stoppedProblem } from "./clientProblems.js";
import {
  type Intent,
  isOurs,
  isUnknown,
  mayHaveRun,
  type StepRecord,
  usesSteps,
  wouldRepeatWork,
} from "./intent.js";

/** The part of a problem's outcome that its own steps do not account for. */
export function unlistedOutcome({ outcome, steps }: Problem): Outcome {
  return outcomeOf(steps) === outcome ? "not_started" : outcome;
}

/** After only the open rows of a batch were sent, the answers go back into those rows' places. */
function withRemainder(steps: StepRecord[], problem: Problem): StepRecord[] {
  const isOpen = (step: StepRecord) => !isOurs(step) && !mayHaveRun(step);
  const { steps: answers = [], outcome } = problem;
  if (answers.length === 0) {
    const unsure = outcome !== "not_started";
    return steps.map((step) => (unsure && isOpen(step) ? { ...step, status: "unknown" } : step));
  }
  if (answers.length !== steps.filter(isOpen).length)
    return [...steps.filter((step) => !isOpen(step)), ...answers];
  let next = 0;
  return steps.map((step) => (isOpen(step) ? (answers[next++] as Step) : step));
}

function stepsAfter(intent: Intent, problem: Problem): StepRecord[] {
  if (wouldRepeatWork(intent)) return withRemainder(intent.steps, problem);
  // A request that is sent whole reports on all of its rows again.
  const stands = (step: StepRecord) => isOurs(step) || (!problem.steps && mayHaveRun(step));
  return [...intent.steps.filter(stands), ...(problem.steps ?? [])];
}

function restAfter(intent: Intent, steps: Step[], problem: Problem, effect: Effect | undefined): Outcome {
  const rest = unlistedOutcome(problem);
  // A refusal speaks only for its own attempt.
  if (effect === "read" || (intent.rest !== "not_started" && rest !== "unknown")) return intent.rest;
  if (rest === "partial") return rest;
  if (steps.some(isUnknown)) return intent.rest;
  // A function with no declared effect may have done anything before it failed.
  if (!effect) return "unknown";
  // One that uses steps has promised that they hold all of its side effects.
  return usesSteps(intent) ? intent.rest : rest;
}

export function failIntent(intent: Intent, problem: Problem, effect: Effect | undefined): Intent {
  const { steps: _merged, readOnly: _claimed, attempts = 1, ...facts } = problem;
  // Only the host can say that a call is a read.
  const cause: Problem = effect === "read" ? { ...facts, readOnly: true } : facts;
  const steps = stepsAfter(intent, problem);
  const rest = restAfter(intent, steps, problem, effect);
  return { ...intent, cause, steps, rest, attempts: intent.attempts + attempts, running: false, done: false };
}

/** An attempt that will never report back. Any step in flight was recorded as unknown before it ran. */
export function interruptIntent(intent: Intent, context: ReadContext): Intent {
  return failIntent(intent, stoppedProblem(context), context.effect);
}
