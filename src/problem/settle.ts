import { isUnconfirmed, overallOutcome } from "./outcome.js";
import type { Problem, Step } from "./problem.js";

/** What became of a call whose outcome was unknown. An empty `id` says that it made nothing with an ID. */
export type StatusAnswer =
  { status: "completed"; id?: string; href?: string } | { status: "not_started" } | { status: "unknown" };

/**
 * What the person or the host found out or decided. `step` is the index of the step that an answer is
 * about; without it the answer covers every unknown step.
 */
export type Settlement = (StatusAnswer & { step?: number }) | { status: "fixed" } | { status: "skipped" };

type Answer = Exclude<StatusAnswer, { status: "unknown" }> & { step?: number };

function answerSteps({ steps = [], operation }: Problem, answer: Answer): Step[] {
  const open = (step: Step, index: number) => step.status === "unknown" && (answer.step ?? index) === index;
  const count = steps.filter(open).length;
  const created = answer.status === "completed" && {
    ...(answer.id && { id: answer.id }),
    ...(answer.href && { href: answer.href }),
  };
  const answered = steps.map((step, index): Step => {
    if (!open(step, index)) return step;
    const { detail: _outdated, ...rest } = step;
    return { ...rest, status: answer.status, ...(count === 1 && created) };
  });
  // An ID that belongs to no single step is still work that was done.
  if (created && count !== 1 && answer.id) {
    answered.push({ ...(operation && { label: operation }), status: "completed", ...created });
  }
  return answered;
}

function confirm(problem: Problem, answer: Answer): Problem {
  const steps = answerSteps(problem, answer);
  const rest = answer.status === "completed" && problem.moreSteps ? "partial" : answer.status;
  return {
    ...problem,
    ...(steps.length > 0 && { steps }),
    outcome: overallOutcome(steps, rest),
    settled: answer.status,
  };
}

function isInDoubt(problem: Problem, { step }: Answer): boolean {
  if (problem.outcome !== "unknown" && !isUnconfirmed(problem)) return false;
  return (problem.steps?.[step ?? -1]?.status ?? "unknown") === "unknown";
}

function supplyId(problem: Problem, answer: Answer): Problem {
  const { missingId: index = -1, steps = [], ...rest } = problem;
  const step = steps[index];
  if (!step || answer.status !== "completed" || answer.id === undefined) return problem;
  if ((answer.step ?? index) !== index) return problem;
  const supplied = answer.id ? { ...step, id: answer.id } : step;
  return { ...rest, steps: steps.with(index, supplied), settled: "completed" };
}

/**
 * The Problem after an unknown outcome was answered, its cause was fixed, or it was skipped. Only the
 * person or the host settles, never the model. An answer that does not apply changes nothing.
 */
export function settle(problem: Problem, event: Settlement): Problem {
  switch (event.status) {
    case "completed":
    case "not_started":
      return isInDoubt(problem, event) ? confirm(problem, event) : supplyId(problem, event);
    case "fixed":
      return problem.duration === "permanent"
        ? { ...problem, duration: "unknown", settled: "fixed" }
        : problem;
    case "skipped":
      return { ...problem, settled: "skipped" };
    default:
      return problem;
  }
}
