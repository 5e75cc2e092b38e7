import { KINDS } from "../../problem/kinds.js";
import type { Duration, Outcome, Problem, ProblemKind } from "../../problem/problem.js";
import type { Finding } from "../finding.js";
import { longest } from "../parse/delays.js";
import { findDecisiveKind, findSuggestedKind, isDailyCap, isSpentQuota } from "./codes.js";
import { findEarlierKey } from "./earlierKey.js";
import { kindForStatus, LASTING_FAULTS, MAY_MEAN_WAIT } from "./statuses.js";

const HOUR = 3_600_000;

/** Kinds that do not tell how far a call got. */
const INCONCLUSIVE: ProblemKind[] = ["unavailable", "timeout", "network", "unexpected"];

type Verdict = Pick<Problem, "kind" | "recovery" | "duration" | "outcome"> &
  Pick<Finding, "delay" | "dailyCap">;

const hitDailyQuota = ({ status, codes }: Finding): boolean => status === 403 && isSpentQuota(codes);

/** The kind that the source's members and codes give, before any wording, delay or flag is weighed. */
function findNamedKind(finding: Finding): ProblemKind | undefined {
  const { kind, status, codes, errors, likely } = finding;
  const decisive = kind ?? findDecisiveKind(codes) ?? (hitDailyQuota(finding) ? "rate_limited" : undefined);
  if (decisive || status) return decisive;
  // JSON-RPC has one code for a broken message and for a wrong value.
  const suggested = findSuggestedKind(codes);
  const specific = likely ?? (errors?.some((error) => error.pointer) ? "invalid_input" : undefined);
  return suggested && suggested !== "malformed_call" ? suggested : (specific ?? suggested);
}

function chooseKind(finding: Finding, named: ProblemKind | undefined): ProblemKind {
  const { status, worded, hinted, delay, reset, wordedDelay, retryable, errors } = finding;
  const kind = worded ?? named ?? (status ? kindForStatus(status) : (hinted ?? "unexpected"));
  if (worded || KINDS[kind].duration === "temporary") return kind;
  if (retryable) return kind === "unexpected" ? "unavailable" : "busy";
  if (named || errors?.some((error) => error.pointer)) return kind;
  if (delay !== undefined && (!status || MAY_MEAN_WAIT.includes(status)))
    return status === 409 ? "busy" : "rate_limited";
  // The last call that a limit allows also shows an empty counter, whatever else is wrong with it.
  return (reset ?? wordedDelay) !== undefined && (!status || status === 403) ? "rate_limited" : kind;
}

function findDuration({ duration, retryable, status = 0 }: Finding, kind: ProblemKind): Duration {
  if (duration) return duration;
  if (retryable !== undefined) return retryable ? "temporary" : "permanent";
  // Whatever an unfamiliar 4xx means, it is about the request.
  const lasts = LASTING_FAULTS.includes(status) || (kind === "unexpected" && status >= 400 && status < 499);
  return lasts ? "permanent" : KINDS[kind].duration;
}

/** A request did not start only if something shows that it was turned away. */
function judgeOwnOutcome(finding: Finding, named: ProblemKind | undefined): Outcome {
  const { status, delay, retryAt, steps } = finding;
  // A source that names the step that failed has accounted for the whole call.
  if (steps?.some((step) => step.status === "failed")) return "not_started";
  const refused = status
    ? (status >= 400 && status < 499) ||
      (status === 503 && (delay !== undefined || retryAt || named === "rate_limited"))
    : named && !INCONCLUSIVE.includes(named);
  return refused ? "not_started" : "unknown";
}

function findWait(finding: Finding, kind: ProblemKind): Pick<Verdict, "delay" | "dailyCap"> {
  const { delay, reset, wordedDelay, codes } = finding;
  const isDaily =
    finding.dailyCap || (kind === "rate_limited" && (isDailyCap(codes) || hitDailyQuota(finding)));
  if (!isDaily) return { delay: delay ?? reset ?? wordedDelay, dailyCap: undefined };
  // Beside a daily cap, a short delay is about some other limit.
  const long = [delay, wordedDelay].filter((wait = 0) => wait >= HOUR);
  return { delay: longest([reset, ...long]), dailyCap: true };
}

/** Weighs the evidence: what the source states, then its flags, its codes, its delays and its status. */
export function classify(finding: Finding): Verdict {
  const named = findNamedKind(finding);
  const earlierKey = finding.outcome && finding.kind ? undefined : findEarlierKey(finding);
  const kind = finding.kind ?? (earlierKey === "running" ? "busy" : chooseKind(finding, named));
  const duration = findDuration(finding, kind);
  const waitingFails = duration === "permanent" && KINDS[kind].recovery === "retry_later";
  const { delay, dailyCap } = findWait(finding, kind);

  const own = finding.outcome ?? (earlierKey ? "unknown" : judgeOwnOutcome(finding, named));
  // A client retries only what may pass, so a lasting refusal is taken as the answer to its first request.
  const { earlierRequest } = finding;
  const isInDoubt = earlierRequest === "sent" || (earlierRequest === "possible" && duration === "temporary");
  return {
    kind,
    recovery: finding.recovery ?? (waitingFails ? "human_decision" : KINDS[kind].recovery),
    duration,
    outcome: isInDoubt && own !== "completed" ? "unknown" : own,
    delay: duration === "permanent" ? undefined : delay,
    dailyCap,
  };
}
