import type { Outcome, Problem, Step } from "./problem.js";

export const mayHaveRun = ({ status }: Step): boolean => status === "completed" || status === "unknown";

/** The outcome that a write's steps add up to. `rest` is the outcome of whatever they do not cover. */
export function overallOutcome(steps: readonly Step[] = [], rest: Outcome = "not_started"): Outcome {
  let done = 0;
  for (const { status } of steps) {
    if (status === "unknown") return "unknown";
    if (status === "completed") done++;
  }
  if (rest === "completed" && done < steps.length) return "partial";
  return rest === "not_started" && done > 0 ? "partial" : rest;
}

/** Whether any listed step succeeded, be it a change or a page that loaded. */
export const hasCompletedStep = ({ steps = [] }: Problem): boolean =>
  steps.some(({ status }) => status === "completed");

/** Whether something was changed. Steps count even when `outcome` denies them. */
export function hasCompletedWork({ outcome, steps, readOnly }: Problem): boolean {
  if (outcome === "partial" || outcome === "completed") return true;
  return steps?.some(({ status, id }) => status === "completed" && (!readOnly || id)) ?? false;
}

/** Whether a side effect may have happened, so that sending again could repeat it. */
export function isUnconfirmed({ outcome, steps, idempotent, readOnly, selfAnswered }: Problem): boolean {
  if (idempotent || selfAnswered) return false;
  return outcome === "unknown" || (!readOnly && (steps?.some(({ status }) => status === "unknown") ?? false));
}

/** Whether the person or the host has closed the matter. */
export function isClosed({ settled, outcome }: Problem): boolean {
  return settled === "skipped" || (settled === "completed" && outcome === "completed");
}

/** Milliseconds until something may be sent again. */
export function timeToWait({ retryAt }: Problem, now: number): number {
  return retryAt ? Math.max(0, Date.parse(retryAt) - now) : 0;
}

/** Whether nothing is wrong but that the source wants the person to choose. */
export function needsDecision({ kind, choices, settled, notSent }: Problem): boolean {
  if (settled === "fixed" || notSent || kind === "restricted") return false;
  return kind === "needs_decision" || !!choices?.length;
}

/** Whether the next move is the person's answer to a question, ours or the source's. */
export function awaitsAnswer(problem: Problem): boolean {
  const { notSent, missingId } = problem;
  return (
    isUnconfirmed(problem) ||
    needsDecision(problem) ||
    missingId !== undefined ||
    notSent?.reason === "repeat" ||
    notSent?.reason === "changed"
  );
}

/** Whether the cause was dealt with, and nothing else stands in the way. What the source said is then history. */
export const isFixed = (problem: Problem): boolean =>
  problem.settled === "fixed" &&
  problem.duration !== "permanent" &&
  problem.outcome !== "completed" &&
  !awaitsAnswer(problem);
