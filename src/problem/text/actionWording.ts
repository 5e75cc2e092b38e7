import { hasCompletedWork, isUnconfirmed } from "../outcome.js";
import type { ActionKind, Problem } from "../problem.js";
import type { Translator } from "./translator.js";

const isReload = (kind: ActionKind, problem: Problem): boolean =>
  kind === "do_prerequisite" && problem.kind === "conflict";

export function actionLabel(kind: ActionKind, problem: Problem, t: Translator): string {
  if (isReload(kind, problem)) return t("action.reload");
  if (kind !== "skip") return t(`action.${kind}`);
  if (isUnconfirmed(problem)) return t("action.leave");
  if (problem.notSent) return t("action.dontSend");
  if (hasCompletedWork(problem)) return t("action.skipRest");
  // Under a list of steps, "this step" would promise that the others still run.
  const listsSteps = !problem.readOnly && (problem.steps?.length ?? 0) > 1;
  return t(listsSteps ? "action.dontSend" : "action.skip");
}

/** The action as a sentence, for a card that cannot do it. */
export function actionAdvice(
  kind: Exclude<ActionKind, "check_status" | "escalate">,
  problem: Problem,
  t: Translator,
): string {
  const options = kind === "choose" && problem.choices?.map(({ label, value }) => label ?? value);
  if (options) return t("advice.options", { options: t.list(options, "disjunction") });
  if (kind === "fix_account" && problem.dailyCap) return t("advice.dailyCap");
  return t(isReload(kind, problem) ? "advice.reload" : `advice.${kind}`);
}
