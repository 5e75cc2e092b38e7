import { clientProblem, OFFLINE } from "../../problem/kinds.js";
import { ProblemError } from "../../problem/ProblemError.js";
import { readFailure } from "../../read/readFailure.js";

/** `fetch` for a chat transport. The AI SDK drops a failed response's headers, `Retry-After` among them. */
export async function problemFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init).catch((cause: unknown) => {
    if (globalThis.navigator?.onLine !== false || init?.signal?.aborted) throw cause;
    throw new ProblemError(clientProblem("network", OFFLINE), { cause });
  });
  if (response.ok) return response;
  throw new ProblemError(await readFailure(response, { effect: "write" }));
}
