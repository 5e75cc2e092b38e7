import type { ChatCall, History, Turn } from "../../conversation/history.js";
import { admit } from "../../recovery/admit.js";
import { type Call, fingerprint, hasInput } from "../../recovery/call.js";
import { weighChoice } from "../../recovery/choose.js";
import { createIntent, holdsWork, type Intent, isHarmless, isWrite } from "../../recovery/intent.js";
import { derivedId } from "../../recovery/keys.js";
import { applyChange, type Change, type Ledger } from "../../recovery/Ledger.js";
import { reduce, STOPPED_PROBLEM } from "../../recovery/reduce.js";
import { lapsedLeases } from "../../recovery/runner.js";
import { enter } from "../../recovery/submit.js";
import type { ChatGuardOptions } from "./options.js";

/** The same request gives the same ID, and so the same idempotency keys, on any machine. */
export function newIntentId(
  intents: ReadonlyMap<string, Intent>,
  chatId: string,
  turn: string,
  { tool, digest }: Call,
): string {
  for (let occurrence = 0; ; occurrence++) {
    const id = derivedId(chatId, turn, tool, digest, occurrence);
    if (!intents.has(id)) return id;
  }
}

/** A guarded write that was cut off before the page got a copy of its intent. */
const isLost = (call: ChatCall, { guarded, unversioned }: History): boolean =>
  !!call.interrupted &&
  call.guarded &&
  call.facts.effect !== "read" &&
  !guarded.has(call.intentId ?? "") &&
  !unversioned.has(call.intentId ?? "");

export interface CaughtUp {
  changes: Change[];
  /** The intent of each call that was lost. */
  found: Map<ChatCall, { id: string; refused?: true }>;
}

/** Works out what the transcript knows that the journal does not, and what neither can know. */
export function catchUp(
  ledger: Ledger,
  history: History,
  current: Turn | undefined,
  options: ChatGuardOptions,
): CaughtUp {
  const { chatId, tools } = options;
  const intents = new Map(ledger.intents);
  const caughtUp: CaughtUp = { changes: [], found: new Map() };
  function make(...changes: Change[]): void {
    for (const change of changes)
      if ("turn" in change || applyChange(intents, change)) caughtUp.changes.push(change);
  }
  const wasServed = (turn: string) => ledger.turns.has(turn);
  // A shared journal that has no record of a request proves that it never began.
  const unseen = history.unfinished.filter(
    (turn) => turn !== current && !wasServed(turn.id) && (turn.reply || ledger.store?.journal.local),
  );
  const lost = history.calls.filter((call) => isLost(call, history));
  const placeholders = new Set(lost.map(({ intentId }) => intentId));

  make(...lapsedLeases(ledger, Date.now()));
  for (const { id, ...stored } of history.intents.values()) {
    const tool = tools[stored.tool ?? ""];
    // What a tool does is for the host to say, never for the browser.
    const copy: Intent = { ...stored, id, effect: tool?.effect };
    const hasKeys = history.guarded.has(id) || history.unversioned.has(id);
    // Work from before the guard is known only by its results.
    const isKept = hasKeys || (!wasServed(copy.turn ?? "") && (holdsWork(copy) || copy.status !== "open"));
    if (tool?.external || placeholders.has(id) || (isWrite(copy) && !isKept)) continue;
    const taken =
      copy.status === "running" ? { ...reduce(copy, { type: "doubt" }), revision: copy.revision } : copy;
    if (!intents.has(id))
      make({ id, intent: copy.status === "running" ? reduce(copy, { type: "doubt" }) : copy });
    else if (history.guarded.has(id)) make({ id, event: { type: "merge", copy: taken } });
  }

  // A reply that no journal saw may have carried out its choice, and gone on with any open work.
  const isNews = (turn: Turn) => !intents.has(derivedId(chatId, turn.id));
  for (const turn of unseen.filter(isNews)) {
    const chosen = intents.get(turn.choice?.intentId ?? "");
    if (chosen && turn.choice)
      make(...weighChoice(intents, chosen, turn.choice, tools[chosen.tool ?? ""]).changes);
    const open = [...intents.values()].filter(
      (intent) => intent.status === "open" && intent.tool && !isHarmless(intent),
    );
    make(...open.map(({ id }): Change => ({ id, event: { type: "doubt" } })));
    const reply = createIntent(derivedId(chatId, turn.id), { turn: turn.id });
    make({ id: reply.id, intent: reduce(reply, { type: "doubt" }) });
  }

  for (const lostCall of lost) {
    const { tool, input, turn, task } = lostCall;
    const policy = tools[tool] ?? {};
    const call: Call = {
      ...fingerprint(input, policy),
      tool,
      effect: policy.effect,
      origin: { turn, task },
      // Where no journal saw the call, it may have been sent as a repeat.
      isUndisturbed: ({ id }) => !wasServed(turn) || history.undisturbed.has(id),
    };
    // A later attempt moves an intent to its own turn, but the ID still tells where it began.
    const firstId = newIntentId(new Map(), chatId, turn, call);
    const isOwn = (intent: Intent) =>
      intent.tool === tool &&
      hasInput(intent, call) &&
      history.intents.get(intent.id)?.status !== "done" &&
      (intent.turn === turn || intent.id === firstId);
    const own = [...intents.values()].findLast(isOwn);
    if (own) {
      caughtUp.found.set(lostCall, { id: own.id });
      continue;
    }
    const admission = admit([...intents.values()], call, Date.now());
    const { id, changes, sends } = enter(admission, call, newIntentId(intents, chatId, turn, call), policy);
    make(...changes);
    if (sends && !wasServed(turn)) make({ id, event: { type: "doubt" } });
    else if (admission.do === "run")
      make({ id, event: { type: "fail", problem: STOPPED_PROBLEM, how: "unsent" } });
    caughtUp.found.set(lostCall, { id, refused: (!sends && changes.length === 0) || undefined });
  }

  if (current && !wasServed(current.id)) make({ turn: current.id });
  return caughtUp;
}
