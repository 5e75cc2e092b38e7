import { STOPPED } from "../problem/kinds.js";
import type { Problem } from "../problem/problem.js";
import { askRules } from "./classify/rules.js";
import { conclude } from "./conclude.js";
import type { ReadContext } from "./context.js";
import { findSign } from "./detect/signs.js";
import { findInReply } from "./findInReply.js";
import { isProblemText } from "./formats/storedProblem.js";
import { findReply, isReply } from "./unwrap/findReply.js";
import { unwrap } from "./unwrap/unwrap.js";
import { attempt, matches } from "./values.js";

/** The OpenAI Agents SDK gives this as the result of a tool that threw. */
export const saysToolThrew = (result: unknown): boolean =>
  matches(/^An error occurred while (?:running the tool|parsing tool arguments)\. Please try again/, result);

function isFailure(result: unknown, context?: ReadContext): boolean {
  const ruling = askRules(context, { body: result });
  if (ruling) return ruling !== "success";
  return (
    result instanceof Error || isProblemText(result) || saysToolThrew(result) || !!findSign(result, context)
  );
}

/** Reads a result that may be a success. A success, or the person's own abort, gives `undefined`. */
export function findProblem(result: unknown, context?: ReadContext): Problem | undefined {
  return attempt(() => {
    if (isReply(result)) return findInReply(findReply(result), context);
    if (!isFailure(result, context)) return;
    const { problem, isSuccess } = conclude(context, (scope) => unwrap(result, scope));
    const wasStopped = problem.code === STOPPED && result instanceof Error && !("problem" in result);
    return isSuccess || wasStopped ? undefined : problem;
  });
}
