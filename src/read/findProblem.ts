import { STOPPED } from "../problem/kinds.js";
import type { Problem } from "../problem/problem.js";
import { askRules } from "./classify/weigh.js";
import { conclude } from "./conclude.js";
import type { ReadContext } from "./context.js";
import { findReplySign } from "./detect/replySigns.js";
import { saysToolThrew } from "./detect/saysToolThrew.js";
import { showsFailure } from "./detect/signs.js";
import { findUnreadAnswer } from "./detect/unreadAnswer.js";
import { merge } from "./finding.js";
import { isProblemText } from "./formats/storedProblem.js";
import { parseBody } from "./parse/parseBody.js";
import { findReply, isReply } from "./unwrap/findReply.js";
import { type Reply, readReply } from "./unwrap/readReply.js";
import { unwrap } from "./unwrap/unwrap.js";
import { attempt } from "./values.js";

/** The Problem in a reply that may be a success. */
export function findInReply(reply: Reply, context?: ReadContext): Problem | undefined {
  const { status = 200, method } = reply;
  const body = parseBody(reply.body, status >= 400);
  // The rules hear of a failing status later, when its code is known.
  const ruling = status < 400 ? askRules(context, { status, body }) : undefined;
  if (ruling === "success") return;
  const call = { method, ...context };
  const unread = findUnreadAnswer(reply, body, call);
  const sign = unread ?? findReplySign(reply);
  if (!(ruling || sign || showsFailure(body, call, status))) return;

  const { problem, isSuccess } = conclude(context, (scope) => {
    const found = readReply({ ...reply, body }, scope);
    // A fragment may list work that was done, but its words may be those of a success.
    return merge(sign, unread ? { method, steps: found.steps, reference: found.reference } : found);
  });
  return isSuccess ? undefined : problem;
}

function isFailure(result: unknown, context?: ReadContext): boolean {
  const ruling = askRules(context, { body: result });
  if (ruling) return ruling !== "success";
  return (
    result instanceof Error || isProblemText(result) || saysToolThrew(result) || showsFailure(result, context)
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
