import { KINDS } from "../../problem/kinds.js";
import { outcomeOf } from "../../problem/outcome.js";
import type { Action, Problem, Step } from "../../problem/problem.js";
import { stepsOf } from "../bodies/readMembers.js";
import { cleanProblem } from "../clean/cleanProblem.js";
import type { ReadContext } from "../context.js";
import { type Finding, newScope, type Scope } from "../finding.js";
import { attempt, listOf } from "../values.js";
import { effectOf } from "./effectOf.js";
import { weigh } from "./weigh.js";

const MAX_DELAY = 366 * 86_400_000;

const mayHaveRun = (step: Step): boolean => step.status === "completed" || step.status === "unknown";

/** What became of the side effects, from the failure's own outcome and what the caller knows. */
function sideEffectsOf(finding: Finding, context: ReadContext): Finding {
  const declared = effectOf(context);
  const earlier = stepsOf(context.steps) ?? [];
  const own = finding.steps ?? [];
  const steps = earlier.length > 0 ? [...earlier, ...own] : own;

  // A client's record of a GET speaks for that one request, not for the work before it.
  const wasGet = !declared && finding.form !== "problem" && effectOf({ method: finding.method }) === "read";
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

/** A link that came with the failure belongs to the action that removes its cause. */
function actionsOf({ actions, link, kind = "unexpected" }: Finding): Action[] | undefined {
  const { remedy } = KINDS[kind];
  return link && remedy && remedy !== "edit_input"
    ? [...(listOf(actions) as Action[]), { kind: remedy, href: link }]
    : actions;
}

function finish(found: Finding, scope: Scope): Problem {
  const { context, now } = scope;
  const finding = weigh(found, scope);
  const declared = effectOf(context);
  const { delay, retryAt, instance, form } = finding;
  const derived: Finding = {
    tool: context.tool ?? finding.tool,
    operation: context.operation ?? finding.operation,
    idempotent: declared ? declared === "idempotent" || undefined : finding.idempotent,
    autoRetry: declared ? undefined : finding.autoRetry,
    retryAt:
      retryAt ?? (delay === undefined ? undefined : new Date(now + Math.min(delay, MAX_DELAY)).toISOString()),
    actions: actionsOf(finding),
    // An instance that is no path names the occurrence.
    reference: finding.reference ?? (form === "document" && !instance?.includes("/") ? instance : undefined),
  };
  return cleanProblem(Object.assign(finding, sideEffectsOf(finding, context), derived));
}

/** Runs a reader and makes a Problem of what it found. Input that cannot be read gives a plain one. */
export function conclude(context: ReadContext | undefined, read: (scope: Scope) => Finding): Problem {
  const scope = newScope(context ?? {});
  return attempt(() => finish(read(scope), scope)) ?? finish({}, scope);
}
