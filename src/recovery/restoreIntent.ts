import type { Outcome } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { toProblem } from "../read/toProblem.js";
import { cleanStep } from "./creation.js";
import type { Intent, StepRecord } from "./intent.js";

const OUTCOMES: readonly Outcome[] = ["not_started", "partial", "unknown", "completed"];

function restoreStep({ key, revision, ...step }: StepRecord): StepRecord {
  return {
    ...cleanStep(step),
    ...(typeof key === "string" && { key }),
    ...(Number.isInteger(revision) && { revision }),
  };
}

/** A stored intent, checked and redacted like any other input. `undefined` if it is not one. */
export function restoreIntent(stored: unknown, context: ReadContext): Intent | undefined {
  const { version, id, revision, attempts, steps, rest, cause, ...flags } = (stored ?? {}) as Intent;
  const valid =
    version === 1 &&
    typeof id === "string" &&
    Number.isInteger(revision) &&
    Number.isInteger(attempts) &&
    OUTCOMES.includes(rest) &&
    Array.isArray(steps) &&
    steps.every((step) => typeof step?.status === "string");
  if (!valid) return;
  return {
    version,
    id,
    revision,
    attempts,
    rest,
    steps: steps.map(restoreStep),
    cause: cause && toProblem(cause, context),
    planned: flags.planned === true,
    running: flags.running === true,
    unwatched: flags.unwatched === true,
    done: flags.done === true,
  };
}
