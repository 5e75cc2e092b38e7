import { KINDS } from "../../problem/kinds.js";
import type { Duration, Outcome, ProblemKind } from "../../problem/problem.js";
import type { Finding } from "../finding.js";
import { longest } from "../parse/delays.js";
import { blamesInput, findDecisiveKind, findSuggestedKind, isDailyCap, isSpentQuota } from "./codes.js";
import { findEarlierKey } from "./earlierKey.js";
import { defaultDuration, isRefusal, kindForStatus, MAY_MEAN_WAIT } from "./statuses.js";

const HOUR = 3_600_000;

/** Kinds that do not tell how far a call got. */
const INCONCLUSIVE: ProblemKind[] = ["unavailable", "timeout", "network", "unexpected"];

const hasFieldError = ({ errors }: Finding): boolean => !!errors?.some((error) => error.pointer);

const hitDailyQuota = ({ status, codes }: Finding): boolean => status === 403 && isSpentQuota(codes);

/** The kind that the source's members and codes give, before any wording, delay or flag is weighed. */
function findNamedKind(finding: Finding): ProblemKind | undefined {
  const { kind, status, codes, likely } = finding;
  const decisive = kind ?? findDecisiveKind(codes) ?? (hitDailyQuota(finding) ? "rate_limited" : undefined);
  if (decisive || status) return decisive;
  // JSON-RPC has one code for a broken message and for a wrong value.
  const suggested = findSuggestedKind(codes);
  const specific = likely ?? (hasFieldError(finding) ? "invalid_input" : undefined);
  return suggested && suggested !== "malformed_call" ? suggested : (specific ?? suggested);
}

function chooseKind(finding: Finding, named: ProblemKind | undefined): ProblemKind {
  const { status, worded, hinted, delay, reset, wordedDelay, retryable } = finding;
  const kind = worded ?? named ?? (status ? kindForStatus(status) : (hinted ?? "unexpected"));
  if (worded || KINDS[kind].duration === "temporary") return kind;
  if (retryable) return kind === "unexpected" ? "unavailable" : "busy";
  if (named || hasFieldError(finding)) return kind;
  if (delay !== undefined && (!status || MAY_MEAN_WAIT.includes(status))) {
    return status === 409 ? "busy" : "rate_limited";
  }
  // The last call that a limit allows also shows an empty counter, whatever else is wrong with it.
  const hintsAtWait = (reset ?? wordedDelay) !== undefined;
  return hintsAtWait && (!status || status === 403) ? "rate_limited" : kind;
}

function findDuration({ duration, retryable, status }: Finding, kind: ProblemKind): Duration {
  if (duration) return duration;
  if (retryable !== undefined) return retryable ? "temporary" : "permanent";
  return defaultDuration(kind, status);
}

/** A request did not start only if something shows that it was turned away. */
function wasTurnedAway(finding: Finding, named: ProblemKind | undefined): boolean {
  const { status, delay, retryAt, steps, fromValidator, kind, codes } = finding;
  // A source that names the step that failed has accounted for the whole call.
  if (steps?.some((step) => step.status === "failed")) return true;
  if (status === 503) return delay !== undefined || !!retryAt || named === "rate_limited";
  if (status) return isRefusal(status);
  if (fromValidator && !kind && !blamesInput(codes)) return false;
  return !!named && !INCONCLUSIVE.includes(named);
}

function findDelay({ delay, reset, wordedDelay, dailyCap }: Finding): number | undefined {
  if (!dailyCap) return delay ?? reset ?? wordedDelay;
  // Beside a daily cap, a short delay is about some other limit.
  const long = [delay, wordedDelay].filter((wait = 0) => wait >= HOUR);
  return longest([reset, ...long]);
}

/** Fills in the verdict from the evidence: what the source states, then its flags, codes, delays and status. */
export function classify(finding: Finding): void {
  const { codes, earlierRequest } = finding;
  const named = findNamedKind(finding);
  const earlierKey = finding.outcome && finding.kind ? undefined : findEarlierKey(finding);
  const kind = finding.kind ?? (earlierKey === "running" ? "busy" : chooseKind(finding, named));
  const duration = findDuration(finding, kind);
  const { recovery } = KINDS[kind];
  const waitingFails = duration === "permanent" && recovery === "retry_later";
  const outcome: Outcome =
    finding.outcome ?? (!earlierKey && wasTurnedAway(finding, named) ? "not_started" : "unknown");
  // A client retries only what may pass, so a lasting refusal is taken as the answer to its first request.
  const isInDoubt = earlierRequest === "sent" || (earlierRequest === "possible" && duration === "temporary");
  const isDaily = kind === "rate_limited" && (isDailyCap(codes) || hitDailyQuota(finding));

  finding.kind = kind;
  finding.duration = duration;
  finding.recovery ??= waitingFails ? "human_decision" : recovery;
  finding.outcome = isInDoubt && outcome !== "completed" ? "unknown" : outcome;
  if (isDaily || finding.dailyCap) finding.dailyCap = true;
  finding.delay = duration === "permanent" ? undefined : findDelay(finding);
}
