import type { Step } from "../problem/problem.js";
import { redact } from "../problem/redact.js";
import { REDACTED } from "../problem/redactSecrets.js";
import type { Settlement } from "../problem/settle.js";
import { cleanProblem } from "../read/clean/cleanProblem.js";
import { type Created, findCreated } from "../read/created.js";
import type { StepRecord } from "./intent.js";
import type { IntentEvent } from "./reduce.js";

/** A step as it may be shown and stored: checked and redacted like any step of a Problem. */
export function cleanStep(step: Step): Step {
  // An ID is never reworded, but a step may return a path or an address in its place.
  const id = step.id && /[\\/:\s]/.test(step.id) ? redact(step.id) : step.id;
  const clean = cleanProblem({ steps: [{ ...step, id }] }).steps?.[0] ?? { status: step.status };
  return clean.id === REDACTED ? { ...clean, id: undefined } : clean;
}

/** The record of a completed step: what is shown, and the exact ID where that differs. */
export function completedStep(label: string | undefined, { id, href, idLost }: Created): StepRecord {
  const shown = cleanStep({ label, status: "completed", id, href });
  return { ...shown, idLost, exact: shown.id === id ? undefined : { id } };
}

/** A checker's or a person's ID is stored like a step's, so it gets the same checks. */
export function settleEvent(settlement: Settlement): IntentEvent {
  if (settlement.status !== "completed") return { type: "settle", settlement };
  const { id, href, exact } = completedStep(
    undefined,
    findCreated({ id: settlement.id, href: settlement.href }),
  );
  const isGiven = settlement.id === "" || exact !== undefined;
  return {
    type: "settle",
    settlement: { status: "completed", step: settlement.step, id: id ?? (isGiven ? "" : undefined), href },
    exactId: exact?.id,
  };
}
