import type { Step } from "../../problem/problem.js";
import { declaredEffect } from "../context.js";
import type { Finding } from "../finding.js";
import { longest } from "../parse/delays.js";
import type { Scope } from "../scope.js";
import { isConsequence } from "./codes.js";

const followsAnother = (cause: Finding): boolean => cause.status === 424 || isConsequence(cause.codes);

/** A failure that waiting cannot mend matters most, and one that only follows from another least. */
function importance(cause: Finding): number {
  if (cause.isSuccess) return -1;
  if (followsAnother(cause)) return 0;
  if (cause.duration === "permanent") return 3;
  return cause.duration === "unknown" ? 2 : 1;
}

/** Several weighed failures as one: the root cause, the longest wait, and the least certain outcome. */
export function combine(causes: Finding[]): Finding {
  const root = causes.reduce((best, cause) => (importance(cause) > importance(best) ? cause : best));
  const unsure = causes.some(
    (cause) => cause.outcome !== "not_started" && cause !== root && importance(cause) > 0,
  );
  return {
    ...root,
    delay: longest(causes.map((cause) => cause.delay)),
    outcome: unsure ? "unknown" : root.outcome,
  };
}

/** The step for a row or field that reports a failure. */
export function toStep(cause: Finding, label: string | undefined, { context }: Scope): Step {
  if (cause.isSuccess) return { label, status: "completed" };
  if (followsAnother(cause)) return { label, status: "not_started" };
  const { detail, title, errors, code, status, outcome } = cause;
  return {
    label,
    status: outcome === "not_started" || declaredEffect(context) === "read" ? "failed" : "unknown",
    detail: detail ?? title ?? errors?.[0]?.detail ?? code ?? (status ? `HTTP ${status}` : undefined),
  };
}
