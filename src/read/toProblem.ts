import type { Problem } from "../problem/problem.js";
import { conclude } from "./conclude.js";
import type { ReadContext } from "./context.js";
import { findOwnProblem, readCallerMembers } from "./members.js";
import { unwrap } from "./unwrap/unwrap.js";

/** Reads anything that is known to be a failure. It never throws. */
export function toProblem(failure: unknown, context?: ReadContext): Problem {
  return conclude(context, (scope) => {
    const finding = unwrap(failure, scope);
    const own = findOwnProblem(failure);
    return own ? { ...finding, ...readCallerMembers(own) } : finding;
  }).problem;
}
