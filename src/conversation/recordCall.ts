import { isUnconfirmed } from "../problem/outcome.js";
import { findCreated } from "../read/created.js";
import { hasInput } from "../recovery/call.js";
import { completedStep } from "../recovery/creation.js";
import { summarise } from "../recovery/input.js";
import { createIntent, type Intent, isUnfinished } from "../recovery/intent.js";
import { hash, salted } from "../recovery/keys.js";
import { applyChange } from "../recovery/Ledger.js";
import { type IntentEvent, reduce, STOPPED_PROBLEM } from "../recovery/reduce.js";
import { toView } from "../recovery/toView.js";
import type { ChatCall, History } from "./history.js";

/** Format 1 asked about a possible repeat with this code, and kept no intent for it. */
const POSSIBLE_REPEAT = "possible_repeat";

function withInput(intent: Intent, { input, digest, task, turn }: ChatCall): Intent {
  const summary = intent.summary ?? (intent.status === "done" ? undefined : summarise(input));
  return { ...intent, input: { value: input }, inputHash: salted(intent.id, digest()), summary, task, turn };
}

/** Named after its call's place, so that every reading of the history gives the same one. */
export const intentIdAt = ({ messageId, part, id }: ChatCall): string => hash(`${messageId} ${part} ${id}`);

function intentFor(call: ChatCall): Intent {
  const { tool, facts, problem, status } = call;
  const asks = problem?.code === POSSIBLE_REPEAT;
  const members = { tool, effect: facts.effect, operation: facts.operation };
  const intent = createIntent(intentIdAt(call), members);
  return withInput({ ...intent, status: asks ? "asked" : status === "succeeded" ? "done" : "open" }, call);
}

const requestKey = ({ tool, digest }: ChatCall): string => `${tool} ${digest()}`;

/** An equal call goes on with a failure, but no other call says what became of a write in doubt. */
function findContinued({ intents, guarded, failedRequests }: History, call: ChatCall): Intent | undefined {
  if (failedRequests.size === 0) return;
  for (const id of failedRequests.get(requestKey(call)) ?? []) {
    const intent = intents.get(id);
    if (!intent || !isUnfinished(intent) || guarded.has(id)) continue;
    if (hasInput(intent, { digest: call.digest() }) && (call.refused || !isUnconfirmed(toView(intent))))
      return intent;
  }
}

function noteFailure({ intents, guarded, failedRequests }: History, call: ChatCall): void {
  const intent = intents.get(call.intentId ?? "");
  if (!intent || intent.status === "done" || guarded.has(intent.id)) return;
  const ids = failedRequests.get(requestKey(call)) ?? new Set();
  // The person may put a question's input into the earlier work.
  if (intent.question) ids.add(intent.question.rival);
  failedRequests.set(requestKey(call), ids.add(intent.id));
}

function toEndingEvent({ status, problem, how, output, facts }: ChatCall): IntentEvent {
  if (status !== "succeeded") return { type: "fail", problem: problem ?? STOPPED_PROBLEM, how };
  const created = facts.effect && facts.effect !== "read" ? findCreated(output) : {};
  return { type: "succeed", created: created.id ? completedStep(facts.operation, created) : undefined };
}

/** A tool that the page answers may bring work from a dropped reply or another tab, which no other call shows. */
function takeFromPage({ intents, calls }: History, call: ChatCall, { id, status }: Intent): void {
  const { pageRival, refused } = call;
  if (pageRival && intents.get(pageRival.id)?.status !== "done") intents.set(pageRival.id, pageRival);
  if (refused && status !== "done" && !calls.some(({ intentId }) => intentId === id))
    call.refused = undefined;
}

function assignIntent(history: History, call: ChatCall): void {
  const { intents } = history;
  const { pageIntent } = call;
  if (pageIntent) takeFromPage(history, call, pageIntent);
  const kept = pageIntent ?? intents.get(call.intentId ?? "");
  if (kept) {
    call.intentId = kept.id;
    const isOwnInput = kept.inputHash ? hasInput(kept, { digest: call.digest() }) : !call.refused;
    const intent = isOwnInput && !call.orphan && !kept.input ? withInput(kept, call) : kept;
    const wasCut = call.interrupted && intent.status === "running";
    const now = wasCut ? reduce(intent, { type: "doubt" }) : intent;
    if (call.interrupted) call.problem = toView(now);
    // What became of the guard's own intent is for the guard to say.
    intents.set(kept.id, history.guarded.has(kept.id) ? intent : now);
    return;
  }

  const continued = findContinued(history, call);
  const isPlainRead = call.status === "succeeded" && call.facts.effect === "read";
  if (call.refused || (isPlainRead && !continued)) {
    call.intentId = continued?.id;
    return;
  }
  // The guard's own count of attempts includes the earlier ones.
  const intent = continued
    ? { ...continued, task: call.task, attempts: call.guarded ? 0 : continued.attempts }
    : intentFor(call);
  applyChange(intents, {
    id: intent.id,
    intent: intent.status === "asked" ? intent : reduce(intent, toEndingEvent(call)),
  });
  call.intentId = intent.id;
  // The page stores this as a cut call's result, and reading that must not add the earlier steps again.
  if (continued && call.interrupted && !call.guarded) call.problem = STOPPED_PROBLEM;
  else if (call.status !== "succeeded") call.problem = toView(intents.get(intent.id) as Intent);
}

/** Gives a call that has ended its intent, and works that intent out where no guard has kept it. */
export function recordCall(history: History, call: ChatCall): void {
  assignIntent(history, call);
  noteFailure(history, call);
}
