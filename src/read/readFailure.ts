import type { Problem } from "../problem/problem.js";
import { conclude } from "./conclude.js";
import type { ReadContext } from "./context.js";
import { findInReply, findProblem } from "./findProblem.js";
import { toProblem } from "./toProblem.js";
import { findResponse, isReply } from "./unwrap/findReply.js";
import { type Reply, readReply } from "./unwrap/readReply.js";
import { receiveReply } from "./unwrap/receive.js";
import { asRecord, attempt } from "./values.js";

/** The reply in a value whose Response nobody has read yet. */
async function receiveUnread(value: unknown): Promise<Reply | undefined> {
  const isUnread = attempt(() => findResponse(value)?.bodyUsed === false);
  return isUnread ? receiveReply(asRecord(value)).catch(() => undefined) : undefined;
}

/** Like `toProblem`, but first reads the body of a thrown Response or of `error.response`. It never rejects. */
export async function readFailure(failure: unknown, context?: ReadContext): Promise<Problem> {
  const reply = await receiveUnread(failure);
  return reply ? conclude(context, (scope) => readReply(reply, scope)).problem : toProblem(failure, context);
}

/** Reads whatever a call resolved to: a Response, another client's response, or a plain result. */
export async function readResult(result: unknown, context?: ReadContext): Promise<Problem | undefined> {
  const reply = attempt(() => isReply(result)) && (await receiveUnread(result));
  return reply ? findInReply(reply, context) : findProblem(result, context);
}
