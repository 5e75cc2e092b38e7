import { isProblem } from "../problem/isProblem.js";
import { KINDS } from "../problem/kinds.js";
import type { Problem, ProblemKind } from "../problem/problem.js";
import { addContext } from "./classify/addContext.js";
import { defaultDuration, isRefusal, kindForStatus } from "./classify/statuses.js";
import { cleanProblem } from "./clean/cleanProblem.js";
import type { ReadContext } from "./context.js";
import type { Finding } from "./finding.js";
import { findOwnProblem, readCallerMembers, readStated } from "./members.js";
import { parseDelay } from "./parse/delays.js";
import type { Reader } from "./reader.js";
import { receive } from "./unwrap/receive.js";
import { asRecord, attempt, isError } from "./values.js";

const parseText = (text: unknown): unknown => attempt(() => JSON.parse(text as string));

/** The members that follow from a kind or a status, where the source gave none. */
function withDefaults(finding: Finding, fallback: ProblemKind = "unexpected"): Finding {
  const { status = 0, retryAt } = finding;
  const kind = finding.kind ?? (status ? kindForStatus(status) : fallback);
  const { recovery = KINDS[kind].recovery, duration = defaultDuration(kind, status) } = finding;
  const wasRefused = isRefusal(status) || (status === 503 && !!retryAt);
  return {
    ...finding,
    kind,
    recovery,
    duration,
    outcome: finding.outcome ?? (wasRefused ? "not_started" : "unknown"),
  };
}

function toCleanProblem(finding: Finding, context: ReadContext = {}): Problem {
  addContext(finding, context);
  return cleanProblem(finding);
}

/** A Problem is checked and redacted again. Of anything else, only a lost connection is told apart. */
export function toStoredProblem(failure: unknown, context?: ReadContext): Problem {
  const own = findOwnProblem(failure);
  if (own) return toCleanProblem({ ...readStated(own), ...readCallerMembers(own), form: "problem" }, context);
  // The AI SDK hands on a stream's error, and a reply's body, as the message of an Error.
  const sent = parseText(isError(failure) ? failure.message : failure);
  const carried = [sent, asRecord(sent ?? failure).problem].find(isProblem);
  if (carried) return toCleanProblem({ ...readStated(carried), form: "problem" }, context);
  // Every browser rejects a request that got no answer with a TypeError.
  return toCleanProblem(withDefaults({}, failure instanceof TypeError ? "network" : "unexpected"), context);
}

async function readResponse(response: Response, context?: ReadContext): Promise<Problem> {
  const { status, headers } = response;
  const body = asRecord(parseText((await receive(response)).body));
  const isDocument = isProblem(body) || headers.get("content-type")?.includes("problem+json");
  const stated: Finding = isDocument ? readStated(body) : {};
  const delay = parseDelay(headers.get("retry-after") ?? undefined, Date.now());
  if (delay !== undefined) stated.retryAt ??= attempt(() => new Date(Date.now() + delay).toISOString());
  return toCleanProblem(withDefaults({ ...stated, status }), context);
}

/** For a page whose route has already read its failures: a Problem, a problem document, a status and no more. */
export const smallReader: Reader = {
  toProblem: toStoredProblem,
  findProblem: (result, context) =>
    isProblem(asRecord(result).problem) ? toStoredProblem(result, context) : undefined,
  readFailure: readResponse,
};
