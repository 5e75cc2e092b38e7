import type { Problem } from "../../problem/problem.js";
import { parseBody } from "../bodies/parseBody.js";
import { reportsFailure } from "../bodies/reportsFailure.js";
import type { ReadContext } from "../context.js";
import { conclude } from "../judge/conclude.js";
import { askRules } from "../judge/rules.js";
import { headersOf } from "./readHeaders.js";
import { isDocumentType, type Reply, readReply } from "./readReply.js";

/** The Problem in a reply that may be a success. */
export function findInReply(reply: Reply, context?: ReadContext): Problem | undefined {
  const { status = 200, method, truncated } = reply;
  const body = parseBody(reply.body);
  const failed =
    status >= 400 ||
    // A multi-status reply that we could not read to its end may hide any number of failures.
    (status === 207 && truncated) ||
    isDocumentType(headersOf(reply.headers).contenttype) ||
    askRules(context, { status, body }) ||
    reportsFailure(body, { method, ...context }, status);
  return failed ? conclude(context, (scope) => readReply({ ...reply, body }, scope)) : undefined;
}
