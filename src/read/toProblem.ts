import type { Problem } from "../problem/problem.js";
import { isProblem } from "./bodies/readMembers.js";
import { readThrown } from "./clients/readThrown.js";
import type { ReadContext } from "./context.js";
import { conclude } from "./judge/conclude.js";
import { isError } from "./values.js";

/** Reads anything that is known to be a failure. It never throws. */
export function toProblem(failure: unknown, context?: ReadContext): Problem {
  return conclude(context, (scope) => {
    const finding = readThrown(failure, scope);
    // Only the caller's own Problem can vouch that repeating is harmless. A response or a result cannot.
    const own = isError(failure) && failure.name === "ProblemError" ? failure.problem : failure;
    return isProblem(own) ? { ...finding, idempotent: own.idempotent, autoRetry: own.autoRetry } : finding;
  });
}
