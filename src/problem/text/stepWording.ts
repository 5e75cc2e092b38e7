import { isUnconfirmed } from "../outcome.js";
import type { Problem, Step } from "../problem.js";
import type { Translator } from "./translator.js";

/** With more unknown steps than this, one question covers them all. */
const ASKED_ONE_BY_ONE = 8;

export const stepName = (steps: Step[], index: number, t: Translator): string =>
  steps[index]?.label ?? t("steps.item", { number: index + 1 });

export const createdIds = (steps: Step[] = []): string[] =>
  steps.flatMap(({ status, id }) => (status === "completed" && id) || []);

/** "2 of 4 steps done", once any is. */
export function progressText(problem: Problem, t: Translator): string | undefined {
  const { steps = [], readOnly, moreSteps, outcome } = problem;
  const count = steps.length;
  const done = steps.filter(({ status }) => status === "completed").length;
  if (done === 0) return;
  if (readOnly) return t("steps.loaded", { done, count });
  // "2 of 2 steps done" would read as a success.
  const openEnded = moreSteps || (done === count && outcome !== "completed");
  return openEnded ? t("steps.soFar", { count: done }) : t("steps.done", { done, count });
}

/** "created cus_1 and inv_2", once anything was. */
export function creationsText({ steps }: Problem, t: Translator): string | undefined {
  const ids = createdIds(steps);
  return ids.length > 0 ? t("details.created", { ids: t.few(ids) }) : undefined;
}

/** The index of the step that the person is asked about, unless the question is about the whole call. */
export function stepInQuestion(problem: Problem): number | undefined {
  if (!isUnconfirmed(problem)) return problem.missingId;
  const unknown = (problem.steps ?? []).flatMap(({ status }, index) => (status === "unknown" ? index : []));
  return unknown.length <= ASKED_ONE_BY_ONE ? unknown[0] : undefined;
}

/** Whether a write went through, or which ID it got. */
export function questionText(problem: Problem, t: Translator): string {
  const step = stepInQuestion(problem);
  if (step === undefined) return t("ask.whole");
  const name = stepName(problem.steps ?? [], step, t);
  return t(isUnconfirmed(problem) ? "ask.step" : "ask.whichId", { name });
}
