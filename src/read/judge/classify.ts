import { KINDS } from "../../problem/kinds.js";
import type { Outcome, Problem, ProblemKind } from "../../problem/problem.js";
import type { Finding } from "../finding.js";
import { longest } from "../http/delays.js";
import { decisiveKindOf, isDailyCap, suggestedKindOf } from "./codes.js";
import { kindOfStatus, LASTING_FAULTS, MAY_MEAN_WAIT } from "./statuses.js";

const HOUR = 3_600_000;

/** Kinds that do not tell how far a call got. */
const INCONCLUSIVE: ProblemKind[] = ["unavailable", "timeout", "network", "unexpected"];

type Verdict = Pick<Problem, "kind" | "recovery" | "duration" | "outcome"> &
  Pick<Finding, "delay" | "dailyCap">;

/** A 409 about an idempotency key means that the first attempt is still running. */
function isInFlight({ status, type, title, detail, codes }: Finding): boolean {
  return (
    status === 409 &&
    /idempoten|(?:still|already) (?:being process|in progress|running|processing)/i.test(
      [type, title, detail, codes].join(" "),
    )
  );
}

/** The kind that the source's own words give, before any delay or flag is weighed. */
function namedKindOf(finding: Finding): ProblemKind | undefined {
  const { kind, status, codes, errors, likely } = finding;
  const decisive = kind ?? decisiveKindOf(codes);
  if (decisive || status) return decisive;
  // JSON-RPC has one code for a broken message and for a wrong value.
  const suggested = suggestedKindOf(codes);
  const specific = likely ?? (errors?.some((error) => error.pointer) ? "invalid_input" : undefined);
  return suggested && suggested !== "malformed_call" ? suggested : (specific ?? suggested);
}

function kindOf(finding: Finding, named: ProblemKind | undefined): ProblemKind {
  const { status, delay, reset, retryable, errors } = finding;
  const kind = named ?? (status ? kindOfStatus(status) : "unexpected");
  if (finding.kind) return kind;
  if (isInFlight(finding)) return "busy";
  if (KINDS[kind].duration === "temporary") return kind;
  if (retryable) return kind === "unexpected" ? "unavailable" : "busy";
  if (named || errors?.some((error) => error.pointer)) return kind;
  if (delay !== undefined && (!status || MAY_MEAN_WAIT.includes(status)))
    return status === 409 ? "busy" : "rate_limited";
  // The last call that a limit allows also shows an empty counter, whatever else is wrong with it.
  return reset !== undefined && (!status || status === 403) ? "rate_limited" : kind;
}

/** A write did not start only if something shows that it was turned away. */
function ownOutcomeOf(finding: Finding, named: ProblemKind | undefined): Outcome {
  const { status, delay, retryAt, steps } = finding;
  // A source that names the step that failed has accounted for the whole call.
  if (steps?.some((step) => step.status === "failed")) return "not_started";
  if (isInFlight(finding)) return "unknown";
  const refused = status
    ? (status >= 400 && status < 499) ||
      (status === 503 && (delay !== undefined || retryAt || named === "rate_limited"))
    : named && !INCONCLUSIVE.includes(named);
  return refused ? "not_started" : "unknown";
}

/** Weighs the evidence: what the source states, then its flags, its codes, its delays and its status. */
export function classify(finding: Finding): Verdict {
  const named = namedKindOf(finding);
  const kind = kindOf(finding, named);
  const lasts =
    finding.retryable === false || (!finding.retryable && LASTING_FAULTS.includes(finding.status ?? 0));
  const duration =
    finding.duration ?? (lasts ? "permanent" : finding.retryable ? "temporary" : KINDS[kind].duration);
  const waitingFails = duration === "permanent" && KINDS[kind].recovery === "retry_later";
  const dailyCap = finding.dailyCap ?? ((kind === "rate_limited" && isDailyCap(finding.codes)) || undefined);
  // Beside a daily cap, a short delay is about some other limit.
  const delay = dailyCap
    ? longest([finding.reset, (finding.delay ?? 0) >= HOUR ? finding.delay : undefined])
    : (finding.delay ?? finding.reset);
  return {
    kind,
    recovery: finding.recovery ?? (waitingFails ? "human_decision" : KINDS[kind].recovery),
    duration,
    outcome: finding.outcome ?? ownOutcomeOf(finding, named),
    delay: duration === "permanent" ? undefined : delay,
    dailyCap,
  };
}
