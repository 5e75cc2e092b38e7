import { isFixed } from "../problem/outcome.js";
import type { Problem } from "../problem/problem.js";
import { rejectedFields } from "../problem/text/fieldWording.js";
import { fieldName, operationName } from "../problem/text/names.js";
import type { Translator } from "../problem/text/translator.js";
import { badgeText, reasonText, remarksText, titleText } from "../problem/text/wording.js";

const line = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(" · ");

/** The technical facts, one to a line. */
export function diagnosticsText(problem: Problem, t: Translator): string {
  return (["reference", "code", "status", "tool", "type", "instance"] as const)
    .filter((member) => problem[member] && problem[member] !== "about:blank")
    .map((member) => `${t(`label.${member}`)}: ${problem[member]}`)
    .join("\n");
}

/** The whole card as plain text, for support or an administrator. */
export function reportText(shown: Problem, t: Translator): string {
  // Support needs to know what went wrong, even once the card has stopped saying so.
  const problem = isFixed(shown) ? { ...shown, settled: undefined } : shown;
  const { steps = [], inputSummary = [], scopes, attempts, retryAt } = problem;
  return [
    line(operationName(problem), titleText(problem, t)),
    line(...inputSummary.map(({ pointer, value }) => `${fieldName(pointer)} ${value}`.trim())),
    reasonText(problem),
    remarksText(problem, t),
    scopes && `${t("needs.scopes")} ${scopes.join(" ")}`,
    ...steps.map((step) => line(t(`step.${step.status}`), step.label, step.id, step.href, step.detail)),
    ...rejectedFields(problem, t).map(([pointer, messages]) => line(fieldName(pointer), ...messages)),
    line(badgeText(problem, t), retryAt, attempts ? t("attempts", { count: attempts }) : undefined),
    diagnosticsText(problem, t),
  ]
    .filter(Boolean)
    .join("\n");
}
