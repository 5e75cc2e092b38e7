import { isProblem } from "../problem/isProblem.js";
import { timeToWait } from "../problem/outcome.js";
import { asSourceSaid } from "../problem/owners.js";
import type { Problem, ProblemKind } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { toProblem } from "../read/toProblem.js";
import { type OnError, report } from "./report.js";

const STATUS: Record<ProblemKind, number> = {
  invalid_input: 422,
  too_large: 413,
  malformed_call: 400,
  not_found: 404,
  unsupported: 415,
  conflict: 409,
  prerequisite: 424,
  unauthenticated: 401,
  forbidden: 403,
  restricted: 451,
  bad_credentials: 502,
  out_of_credit: 402,
  needs_decision: 409,
  rate_limited: 429,
  busy: 423,
  unavailable: 503,
  timeout: 504,
  network: 502,
  unexpected: 500,
};

export interface ProblemResponseOptions extends Omit<ReadContext, "strict"> {
  headers?: HeadersInit;
  /** Gets a thrown exception, under the reference in the response. Defaults to `console.error`. */
  onError?: OnError;
}

function pickHttpStatus({ status = 0, kind }: Problem): number {
  // A 401 for the operator's key would tell the browser that the person's own session had ended.
  return status >= 400 && status < 600 && kind !== "bad_credentials" ? status : STATUS[kind];
}

/** What a provider says about the operator's key may quote it, and is for the log alone. */
function forBrowser(problem: Problem): Problem {
  if (problem.kind !== "bad_credentials") return problem;
  const { title: _title, detail: _detail, errors: _errors, extensions: _extensions, ...rest } = problem;
  return { ...rest, status: pickHttpStatus(problem) };
}

/** An `application/problem+json` response for a Problem, or for anything that a route caught. */
export function problemResponse(failure: unknown, options: ProblemResponseOptions = {}): Response {
  const { onError, headers: extra, ...context } = options;
  const read = toProblem(failure, { ...context, strict: true });
  // A Problem or a problem document is the route's own answer, and no news to its log.
  const isException =
    failure instanceof Error
      ? failure.name !== "ProblemError"
      : (read.kind === "unexpected" || read.kind === "bad_credentials") && !isProblem(failure);
  const problem = isException ? forBrowser(report({ problem: read, error: failure }, onError)) : read;

  const headers = new Headers(extra);
  headers.set("Content-Type", "application/problem+json");
  if (problem.retryAt) {
    headers.set("Retry-After", String(Math.ceil(timeToWait(problem, context.now ?? Date.now()) / 1000)));
  }
  return new Response(JSON.stringify(asSourceSaid(problem)), { status: pickHttpStatus(problem), headers });
}
