import type { ChatMessage } from "../../conversation/protocol.js";
import { clientProblem, OFFLINE } from "../../problem/kinds.js";
import { ProblemError } from "../../problem/ProblemError.js";
import type { Reader } from "../../read/reader.js";
import { findAbsentWork } from "../useWitness.js";

/** A transport may send any body, and one that is not a chat's has no such message. */
function readRequest(body: RequestInit["body"]): { request?: unknown; message?: ChatMessage } {
  if (typeof body !== "string") return {};
  try {
    const request = JSON.parse(body);
    return { request, message: request.messages?.at(-1) ?? request.message };
  } catch {
    return {};
  }
}

/** Adds to the newest message the writes that an edit, a regenerate or another tab has kept from the transcript. */
function withAbsentWork(body: RequestInit["body"]): RequestInit["body"] {
  const { request, message } = readRequest(body);
  const absent = message?.id && findAbsentWork(message);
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
