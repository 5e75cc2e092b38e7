import { isProblem } from "../problem/isProblem.js";
import { CALLER_MEMBERS } from "../problem/owners.js";
import type { Problem } from "../problem/problem.js";
import { conclude } from "./conclude.js";
import type { ReadContext } from "./context.js";
import { unwrap } from "./unwrap/unwrap.js";
import { isError } from "./values.js";

/** Reads anything that is known to be a failure. It never throws. */
export function toProblem(failure: unknown, context?: ReadContext): Problem {
  return conclude(context, (scope) => {
    const finding = unwrap(failure, scope);
    // Only the caller's own Problem speaks for the caller. A response or a result does not.
    const own = isError(failure) && failure.name === "ProblemError" ? failure.problem : failure;
    if (!isProblem(own)) return finding;
    return { ...finding, ...Object.fromEntries(CALLER_MEMBERS.map((member) => [member, own[member]])) };
  }).problem;
}
