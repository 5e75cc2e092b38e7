import { KINDS } from "./kinds.js";
import type { Problem } from "./problem.js";

export const RECOVERIES = Object.values(KINDS).map((defaults) => defaults.recovery);
export const DURATIONS = ["temporary", "permanent", "unknown"] as const;
export const OUTCOMES = ["not_started", "partial", "unknown", "completed"] as const;

/** Whether a value has the members that every Problem has. It still has to be checked and redacted. */
export function isProblem(value: unknown): value is Problem & Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const { recovery, kind, duration, outcome } = value as Problem;
  return (
    RECOVERIES.includes(recovery) &&
    typeof kind === "string" &&
    Object.hasOwn(KINDS, kind) &&
    DURATIONS.includes(duration) &&
    OUTCOMES.includes(outcome)
  );
}
