import type { ChatMessage } from "../../conversation/protocol.js";
import { clientProblem, OFFLINE } from "../../problem/kinds.js";
import { ProblemError } from "../../problem/ProblemError.js";
import type { Reader } from "../../read/reader.js";
import { attempt } from "../../read/values.js";
import { findAbsentWork } from "../useWitness.js";

/** It throws for a body that is not a chat's, since a transport may send any. */
function readRequest(body: string): { request: unknown; message?: ChatMessage } {
  const request = JSON.parse(body);
  return { request, message: request.messages?.at(-1) ?? request.message };
}

/** Adds to the newest message the writes that an edit, a regenerate or another tab has kept from the transcript. */
function withAbsentWork(body: RequestInit["body"]): RequestInit["body"] {
  if (typeof body !== "string") return body;
  const { request, message } = attempt(() => readRequest(body)) ?? {};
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
