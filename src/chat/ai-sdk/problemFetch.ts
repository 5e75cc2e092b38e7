import { clientProblem, OFFLINE } from "../../problem/kinds.js";
import { ProblemError } from "../../problem/ProblemError.js";
import type { Reader } from "../../read/reader.js";

export async function fetchWith(
  reader: Reader,
  input: RequestInfo | URL,
  init?: RequestInit,
): Promise<Response> {
  const response = await fetch(input, init).catch((cause: unknown) => {
    if (globalThis.navigator?.onLine !== false || init?.signal?.aborted) throw cause;
    throw new ProblemError(clientProblem("network", OFFLINE), { cause });
  });
  if (response.ok) return response;
  throw new ProblemError(await reader.readFailure(response, { effect: "write" }));
}
