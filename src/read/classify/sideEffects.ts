import { outcomeOf } from "../../problem/outcome.js";
import type { Step } from "../../problem/problem.js";
import type { ReadContext } from "../context.js";
import { declaredEffect } from "../context.js";
import type { Finding } from "../finding.js";
import { readSteps } from "../members.js";

const mayHaveRun = (step: Step): boolean => step.status === "completed" || step.status === "unknown";

/** What became of the side effects, from the failure's own outcome and what the caller knows. */
export function addUpSideEffects(finding: Finding, context: ReadContext): Finding {
  const declared = declaredEffect(context);
  const earlier = readSteps(context.steps) ?? [];
  const own = finding.steps ?? [];
  const steps = earlier.length > 0 ? [...earlier, ...own] : own;

  // A client's record of a GET speaks for that one request, not for the work before it.
  const wasGet =
    !declared && finding.form !== "problem" && declaredEffect({ method: finding.method }) === "read";
  if (declared === "read" || (wasGet && !earlier.some(mayHaveRun) && !own.some((step) => step.id))) {
    return {
      outcome: "not_started",
      readOnly: true,
      steps: steps.map((step) => (step.id ? { ...step, id: undefined } : step)),
    };
  }
  const staysReadOnly =
    finding.readOnly === true &&
    !declared &&
    finding.outcome === "not_started" &&
    !steps.some((step) => step.id) &&
    !earlier.some(mayHaveRun);
  return {
    steps,
    outcome: staysReadOnly ? "not_started" : outcomeOf(steps, wasGet ? "not_started" : finding.outcome),
    readOnly: staysReadOnly || undefined,
  };
}
