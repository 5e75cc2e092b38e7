import type { ProblemHandlers, TakenAction } from "../../problem/handlers.js";
import type { ActionKind, Problem } from "../../problem/problem.js";
import type { Settlement } from "../../problem/settle.js";
import type { Intent } from "../../recovery/intent.js";
import { reduce } from "../../recovery/reduce.js";

const isRepeat = (kind: ActionKind): boolean => kind === "retry" || kind === "resume";

/** Actions that reach the service, and so must wait for `retryAt`. */
export const sends = (kind: ActionKind): boolean =>
  isRepeat(kind) || kind === "check_status" || kind === "amend";

/** How a card that has the readers learns from its own attempts. */
export interface AttemptReader {
  /** What the card was given, which a remounted card is given again. */
  source(): unknown;
  /** Called as an attempt starts and as it ends. */
  onAttempt(moment: "start" | "end"): void;
  readRejection(error: unknown, problem: Problem): Promise<Problem>;
  readResult(result: unknown, problem: Problem): Promise<Problem | undefined>;
}

/** The card as an action finds it. */
export interface Situation {
  problem: Problem;
  intent: Intent;
  handlers: ProblemHandlers;
  reader?: AttemptReader;
}

/** What came of an action. With no `intent`, the card has learnt nothing. */
export interface Aftermath {
  intent?: Intent;
  /** The handler failed, perhaps for this reason. */
  failure?: { detail?: string };
}

export async function applyAnswer(
  { problem, intent, handlers }: Situation,
  settlement: Settlement,
): Promise<Aftermath> {
  const settled = reduce(intent, { type: "settle", settlement });
  if (settled === intent) return {};
  await handlers.settle?.(problem, settlement);
  return { intent: settled };
}

/** Each action can settle only what it is about, so a support ticket's status is no answer about the write. */
function isSettlement(kind: ActionKind, result: unknown): result is Settlement {
  const { status } = (result ?? {}) as Partial<Settlement>;
  if (kind === "check_status") return status === "completed" || status === "not_started";
  return kind === "skip" ? status === "skipped" : status === "fixed";
}

async function attempt(
  { problem, intent, handlers, reader }: Situation,
  action: TakenAction,
): Promise<Aftermath> {
  const started = reduce(intent, { type: "start" });
  const failed = (next: Problem): Aftermath => ({
    intent: reduce(started, { type: "fail", problem: next }),
    failure: {},
  });
  // With no reader to say why an attempt failed, a write may have gone through.
  const lost = { ...(intent.cause as Problem), outcome: "unknown" } as const;
  try {
    reader?.onAttempt("start");
    const result = await handlers[action.kind]?.(problem, action);
    const found = await reader?.readResult(result, problem);
    if (found) return failed(found);
    if (!(result instanceof Response)) return {};
    if (!result.ok || (!reader && result.status === 207)) return failed(lost);
    return reader && !problem.readOnly ? { intent: reduce(started, { type: "succeed" }) } : {};
  } catch (error) {
    return failed((await reader?.readRejection(error, problem)) ?? lost);
  } finally {
    reader?.onAttempt("end");
  }
}

/** Runs an action's handler, and turns what it gives into an event. */
export async function takeAction(situation: Situation, action: TakenAction): Promise<Aftermath> {
  const { problem, handlers, reader } = situation;
  if (isRepeat(action.kind)) return attempt(situation, action);
  try {
    const result = await handlers[action.kind]?.(problem, action);
    return isSettlement(action.kind, result) ? await applyAnswer(situation, result) : {};
  } catch (error) {
    return { failure: { detail: (await reader?.readRejection(error, problem))?.detail } };
  }
}
