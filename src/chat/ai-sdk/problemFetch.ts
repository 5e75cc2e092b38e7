import type { ChatMessage } from "../../conversation/protocol.js";
import { clientProblem, OFFLINE } from "../../problem/kinds.js";
import { ProblemError } from "../../problem/ProblemError.js";
import type { Reader } from "../../read/reader.js";
import { findAbsentWork } from "../useWitness.js";

/** Adds to the newest message the writes that an edit, a regenerate or another tab has kept from the transcript. */
function withAbsentWork(body: RequestInit["body"]): RequestInit["body"] {
  if (typeof body !== "string" || !body.startsWith("{")) return body;
  const request: { messages?: ChatMessage[]; message?: ChatMessage } = JSON.parse(body);
  const message = request.messages?.at(-1) ?? request.message;
  const absent = message?.role === "user" && findAbsentWork(message);
  if (!absent) return body;
  const metadata: { problem?: object } = Object(message.metadata);
  message.metadata = { ...metadata, problem: { ...metadata.problem, absent } };
  return JSON.stringify(request);
}

export async function fetchWith(
  reader: Reader,
  input: RequestInfo | URL,
  init?: RequestInit,
): Promise<Response> {
  const response = await fetch(input, init && { ...init, body: withAbsentWork(init.body) }).catch(
    (cause: unknown) => {
      if (globalThis.navigator?.onLine !== false || init?.signal?.aborted) throw cause;
      throw new ProblemError(clientProblem("network", OFFLINE), { cause });
    },
  );
  if (response.ok) return response;
  throw new ProblemError(await reader.readFailure(response, { effect: "write" }));
}
