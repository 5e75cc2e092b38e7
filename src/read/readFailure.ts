import type { Problem } from "../problem/problem.js";
import { isFetchResponse, replyOf } from "./clients/replyOf.js";
import type { ReadContext } from "./context.js";
import { findProblem } from "./findProblem.js";
import { readReply } from "./http/readReply.js";
import { receive } from "./http/receive.js";
import { conclude } from "./judge/conclude.js";
import { readProblem } from "./readProblem.js";
import { toProblem } from "./toProblem.js";
import { attempt, recordOf } from "./values.js";

function unreadResponseOf(failure: unknown): Response | undefined {
  const response = [failure, recordOf(failure).response].find(isFetchResponse);
  return response?.bodyUsed ? undefined : response;
}

/** Like `toProblem`, but first reads the body of a thrown Response or of `error.response`. It never rejects. */
export async function readFailure(failure: unknown, context?: ReadContext): Promise<Problem> {
  const response = attempt(() => unreadResponseOf(failure));
  if (!response) return toProblem(failure, context);
  const { body, truncated } = await receive(response);
  return conclude(context, (scope) => {
    const reply = replyOf(recordOf(failure));
    return readReply({ ...reply, body: body ?? reply.body, truncated }, scope);
  });
}

/** Reads whatever a call resolved to: a Response, another client's response, or a plain result. */
export async function readResult(result: unknown, context?: ReadContext): Promise<Problem | undefined> {
  return attempt(() => isFetchResponse(result))
    ? readProblem(result as Response, context)
    : findProblem(result, context);
}
