import type { Problem } from "./problem.js";

// A Problem has three owners: its source, its caller, and whatever has happened since. A reply or a tool's
// result speaks only as the first, or it could unlock a write by calling it a read.

const DECLARED_BY_CALLER = ["idempotent", "readOnly", "effectDeclared", "inputSummary"] as const;
const HAPPENED_SINCE = [
  "settled",
  "attempts",
  "autoRetry",
  "inFlight",
  "notSent",
  "missingId",
  "selfAnswered",
] as const;

export const CALLER_MEMBERS = [...DECLARED_BY_CALLER, ...HAPPENED_SINCE] as const;

export type CallerMember = (typeof CALLER_MEMBERS)[number];

/** The Problem with only what its source may say. */
export function asSourceSaid(problem: Problem): Problem {
  const said = { ...problem };
  for (const member of CALLER_MEMBERS) delete said[member];
  return said;
}
