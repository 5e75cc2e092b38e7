import { mayHaveRun, overallOutcome } from "../../problem/outcome.js";
import type { Step } from "../../problem/problem.js";
import { declaredEffect, type ReadContext } from "../context.js";
import type { Finding } from "../finding.js";
import { readSteps } from "../members.js";

const hasId = (step: Step): boolean => !!step.id;

const withoutId = (step: Step): Step => (step.id ? { ...step, id: undefined } : step);

/** Completes a finding with what the caller knows: what was called, its effect, and the work before it. */
export function addContext(finding: Finding, context: ReadContext): void {
  const declared = declaredEffect(context);
  finding.tool = context.tool ?? finding.tool;
  finding.operation = context.operation ?? finding.operation;
  if (declared) finding.idempotent = declared === "idempotent" || undefined;

  const earlier = readSteps(context.steps) ?? [];
  const own = finding.steps ?? [];
  const steps = earlier.length > 0 ? [...earlier, ...own] : own;
  // That one request was a read says nothing of the work around it.
  const mayBeRead = !declared && !earlier.some(mayHaveRun) && !own.some(hasId);
  const wasGet =
    !declared && finding.form !== "problem" && declaredEffect({ method: finding.method }) === "read";
  const isRead = declared === "read" || (wasGet && mayBeRead);
  const wasStoredAsRead = finding.readOnly === true && finding.outcome === "not_started";

  if (isRead || (wasStoredAsRead && mayBeRead && !earlier.some(hasId))) {
    finding.steps = steps.map(withoutId);
    finding.outcome = "not_started";
    finding.readOnly = true;
  } else {
    finding.steps = steps;
    finding.outcome = overallOutcome(steps, wasGet ? "not_started" : finding.outcome);
    finding.readOnly = undefined;
  }
}
