import { STOPPED } from "../problem/kinds.js";
import type { Problem } from "../problem/problem.js";
import { parseJson } from "./bodies/parseBody.js";
import { carriesProblem, reportsFailure } from "./bodies/reportsFailure.js";
import { readThrown } from "./clients/readThrown.js";
import { isResponseLike, replyOf } from "./clients/replyOf.js";
import type { ReadContext } from "./context.js";
import { findInReply } from "./http/findInReply.js";
import { conclude } from "./judge/conclude.js";
import { askRules } from "./judge/rules.js";
import { attempt } from "./values.js";

function isFailure(result: unknown, context?: ReadContext): boolean {
  if (askRules(context, { body: result })) return true;
  // Text may be a file or a page that was read without trouble, whatever it holds.
  if (typeof result === "string") return result.includes('"recovery"') && carriesProblem(parseJson(result));
  return result instanceof Error || reportsFailure(result, context);
}

/** Reads a result that may be a success. A success, or the person's own abort, gives `undefined`. */
export function findProblem(result: unknown, context?: ReadContext): Problem | undefined {
  return attempt(() => {
    if (isResponseLike(result)) return findInReply(replyOf(result), context);
    if (!isFailure(result, context)) return;
    const problem = conclude(context, (scope) => readThrown(result, scope));
    return problem.code === STOPPED && result instanceof Error && !("problem" in result)
      ? undefined
      : problem;
  });
}
