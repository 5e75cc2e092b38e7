import type { Problem } from "../problem/problem.js";
import { askRules } from "./classify/rules.js";
import { conclude } from "./conclude.js";
import type { ReadContext } from "./context.js";
import { findReplySign } from "./detect/replySigns.js";
import { findSign } from "./detect/signs.js";
import { merge } from "./finding.js";
import { parseBody } from "./parse/parseBody.js";
import { type Reply, readReply } from "./unwrap/readReply.js";

/** The Problem in a reply that may be a success. */
export function findInReply(reply: Reply, context?: ReadContext): Problem | undefined {
  const { status = 200, method } = reply;
  const body = parseBody(reply.body, status >= 400);
  // The rules hear of a failing status later, when its code is known.
  const ruling = status < 400 ? askRules(context, { status, body }) : undefined;
  if (ruling === "success") return;
  const sign = findReplySign(reply);
  if (!(ruling || sign || findSign(body, { method, ...context }, status))) return;

  const { problem, isSuccess } = conclude(context, (scope) =>
    merge(sign?.means, readReply({ ...reply, body }, scope)),
  );
  return isSuccess ? undefined : problem;
}
