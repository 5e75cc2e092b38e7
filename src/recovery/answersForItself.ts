import { isProblem } from "../problem/isProblem.js";
import type { Effect } from "../problem/problem.js";
import type { Failure } from "./judge.js";

/** Whether a tool returned an error in its own words, with no sign that a request of its went astray. */
export function answersForItself({ problem, error, returned }: Failure, effect: Effect | undefined): boolean {
  const { steps, status = 0, kind, duration, outcome, reference } = problem;
  if (!returned || effect === "read" || steps || error instanceof Response || error instanceof Error)
    return false;
  if (status >= 499 || kind === "timeout" || kind === "network" || kind === "unavailable") return false;
  // A server that withheld an exception gives only its reference.
  if (outcome !== "not_started" && (reference || status || isProblem(error))) return false;
  // With a declared effect, a status or a wait proves a refusal, and that makes the better card.
  return !effect || !(status || duration === "temporary" || isProblem(error));
}
