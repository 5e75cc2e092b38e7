import { ALREADY_DONE, clientProblem } from "../problem/kinds.js";
import { isUnconfirmed, mayHaveRun, overallOutcome } from "../problem/outcome.js";
import type { NotSent, Problem, Step } from "../problem/problem.js";
import { holdsWork, type Intent, isCompleted, isQuestion, usesSteps, wouldRepeatWork } from "./intent.js";

/** Without its `undefined` members, as JSON would store it. */
export function compact<T extends object>(members: T): T {
  const kept = {} as T;
  for (const name in members) if (members[name] !== undefined) kept[name] = members[name];
  return kept;
}

export function shownSteps({ steps, effect }: Intent): Step[] {
  return steps.map(({ label, status, id, href, detail }) =>
    compact({ label, status, id: effect === "read" ? undefined : id, href, detail }),
  );
}

/** Whether "Finish the earlier one with these changes" is safe. */
export function canAmend({ question }: Intent, rival: Intent): boolean {
  if (rival.status !== "open" && rival.status !== "skipped") return false;
  return !isUnconfirmed(toView(rival)) && (!wouldRepeatWork(rival) || !!question?.cutsBatch);
}

function describeQuestion(intent: Intent, rival: Intent | undefined): NotSent {
  const earlier = rival && shownSteps(rival).filter(mayHaveRun);
  return compact({
    reason: intent.status === "held" ? "repeat" : "changed",
    earlier: earlier?.length ? earlier : undefined,
    changes: intent.question?.changes,
    amendable: (intent.status === "asked" && rival && canAmend(intent, rival)) || undefined,
  });
}

/** Work that never failed is waiting its turn, or else it is the person's to decide on. */
function standInCause({ status }: Intent): Problem {
  if (status === "open" || status === "running") return clientProblem("busy");
  return clientProblem("needs_decision", status === "done" ? ALREADY_DONE : undefined);
}

/** The Problem that an intent adds up to. A question also shows the earlier work that it is about. */
export function toView(intent: Intent, rival?: Intent): Problem {
  const { status, effect, attempts, autoRetry } = intent;
  const asks = isQuestion(intent);
  const cause = intent.cause ?? standInCause(intent);
  const steps = asks ? [] : shownSteps(intent);
  const rest = status === "done" ? "completed" : status === "answered" ? "unknown" : intent.rest;
  const outcome = effect === "read" ? "not_started" : overallOutcome(steps, rest);
  const isWaiting = !intent.cause && status !== "running" && outcome === "not_started";
  const isTryingFix = status === "running" && intent.lifted;
  const lostAt = intent.steps.findIndex(({ idLost }) => idLost);
  const needsId = lostAt >= 0 && !intent.steps.every(isCompleted);

  return compact<Problem>({
    ...cause,
    tool: intent.tool ?? cause.tool,
    operation: intent.operation ?? cause.operation,
    duration: intent.lifted && cause.duration === "permanent" ? "unknown" : cause.duration,
    outcome,
    steps: steps.length > 0 ? steps : undefined,
    moreSteps: outcome !== "completed" && usesSteps(intent) && !intent.planned ? true : cause.moreSteps,
    idempotent: effect === "idempotent" || undefined,
    readOnly: effect === "read" || undefined,
    effectDeclared: effect === "write" || undefined,
    inputSummary: asks || isWaiting || holdsWork(intent) ? intent.summary : undefined,
    settled: status === "done" ? "completed" : isTryingFix ? "fixed" : intent.settled,
    attempts: autoRetry?.failures ?? (attempts > 1 ? attempts : undefined),
    retryAt: autoRetry ? new Date(autoRetry.at).toISOString() : cause.retryAt,
    autoRetry: autoRetry && { state: "waiting", maxAttempts: autoRetry.maxAttempts },
    inFlight: (status === "running" && effect !== "read") || undefined,
    notSent: asks ? describeQuestion(intent, rival) : isWaiting ? { reason: "waiting" } : undefined,
    missingId: needsId ? lostAt : undefined,
    selfAnswered: status === "answered" || undefined,
  });
}

/** The same, with the earlier work looked up. */
export const viewIn = (intents: ReadonlyMap<string, Intent>, intent: Intent): Problem =>
  toView(intent, intents.get(intent.question?.rival ?? ""));
