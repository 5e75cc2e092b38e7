import type { ChatCall, History, Turn } from "../../conversation/history.js";
import { admit } from "../../recovery/admit.js";
import { type Call, fingerprint, hasInput } from "../../recovery/call.js";
import { weighChoice } from "../../recovery/choose.js";
import { createIntent, holdsWork, type Intent, isHarmless, isWrite } from "../../recovery/intent.js";
import { derivedId } from "../../recovery/keys.js";
import { applyChange, type Change } from "../../recovery/Ledger.js";
import { reduce, STOPPED_PROBLEM } from "../../recovery/reduce.js";
import { lapsedLeases } from "../../recovery/runner.js";
import { enter } from "../../recovery/submit.js";
import type { Request } from "./Request.js";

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

/** The journal's intents, as they will be once the changes that are made here have been stored. */
interface Draft {
  intents: Map<string, Intent>;
  make(...changes: Change[]): void;
}

/** Takes up the page's copy of an intent. What its tool does is for the host to say, never for the browser. */
function takeUp({ options }: Request, { intents, make }: Draft, stored: Intent, canMerge: boolean): void {
  const { id, status, revision } = stored;
  const tool = options.tools[stored.tool ?? ""];
  if (tool?.external) return;
  const declared = { ...stored, effect: tool?.effect };
  const copy = status === "running" ? reduce(declared, { type: "doubt" }) : declared;
  if (!intents.has(id)) make({ id, intent: copy });
  else if (canMerge) make({ id, event: { type: "merge", copy: { ...copy, revision } } });

  // An intent that came back without its call gets its input from the next equal one.
  const kept = intents.get(id) as Intent;
  const isDone = kept.status === "done";
  if (copy.input && !kept.input && !isDone && kept.inputHash === copy.inputHash)
    make({ id, intent: { ...kept, input: copy.input } });
}

function takeUpCopies(request: Request, draft: Draft, lost: ChatCall[]): void {
  const { history, absent, ledger, options } = request;
  const placeholders = new Set(lost.map(({ intentId }) => intentId));
  for (const stored of history.intents.values()) {
    const { id, status, turn = "" } = stored;
    const copy = { ...stored, effect: options.tools[stored.tool ?? ""]?.effect };
    const hasKeys = history.guarded.has(id) || history.unversioned.has(id);
    // Work from before the guard is known only by its results.
    const isKept = hasKeys || (!ledger.turns.has(turn) && (holdsWork(copy) || status !== "open"));
    if (!placeholders.has(id) && (isKept || !isWrite(copy)))
      takeUp(request, draft, stored, history.guarded.has(id));
  }
  for (const stored of [...(absent.trimmed ?? []), ...absent.intents]) takeUp(request, draft, stored, true);
}

/** A reply that no journal saw may have carried out its choice, and gone on with any open work. */
function doubtUnseenReplies(request: Request, { intents, make }: Draft, current: Turn | undefined): void {
  const { history, absent, ledger, options } = request;
  // A shared journal that has no record of a request proves that it never began.
  const isLocal = ledger.store?.journal.local;
  const turnedDown = new Set(absent.turnedDown);
  const mayHaveBegun = ({ id, reply }: Turn) => reply || (isLocal && !turnedDown.has(id));
  const cut = history.unfinished.filter((turn) => turn !== current && mayHaveBegun(turn));

  for (const { id: turn, choice } of [...cut, ...(isLocal ? absent.cut : [])]) {
    const id = derivedId(options.chatId, turn);
    if (ledger.turns.has(turn) || intents.has(id)) continue;
    const chosen = intents.get(choice?.intentId ?? "");
    if (chosen && choice)
      make(...weighChoice(intents, chosen, choice, options.tools[chosen.tool ?? ""]).changes);
    const open = [...intents.values()].filter(
      (intent) => intent.status === "open" && intent.tool && !isHarmless(intent),
    );
    // It may have made several attempts, the later ones under new keys.
    make(...open.map(({ id }): Change => ({ id, event: { type: "doubt", keysUnknown: true } })));
    make({ id, intent: reduce(createIntent(id, { turn }), { type: "doubt" }) });
  }
}

/** The intent of a call that was cut off before its first copy: the journal's, or one that is made now. */
function findLost(
  { history, ledger, options }: Request,
  { intents, make }: Draft,
  { tool, input, turn, task }: ChatCall,
): { id: string; refused?: true } {
  const policy = options.tools[tool] ?? {};
  const wasServed = ledger.turns.has(turn);
  const call: Call = {
    ...fingerprint(input, policy),
    tool,
    effect: policy.effect,
    origin: { turn, task },
    // Where no journal saw the call, it may have been sent as a repeat.
    isUndisturbed: ({ id }) => !wasServed || history.undisturbed.has(id),
  };
  // A later attempt moves an intent to its own turn, but the ID still tells where it began.
  const firstId = newIntentId(new Map(), options.chatId, turn, call);
  const isOwn = (intent: Intent) =>
    intent.tool === tool &&
    hasInput(intent, call) &&
    history.intents.get(intent.id)?.status !== "done" &&
    (intent.turn === turn || intent.id === firstId);
  const own = [...intents.values()].findLast(isOwn);
  if (own) return { id: own.id };

  const admission = admit([...intents.values()], call, Date.now());
  const newId = newIntentId(intents, options.chatId, turn, call);
  const { id, changes, sends } = enter(admission, call, newId, policy);
  make(...changes);
  if (sends && !wasServed) make({ id, event: { type: "doubt" } });
  else if (admission.do === "run")
    make({ id, event: { type: "fail", problem: STOPPED_PROBLEM, how: "unsent" } });
  return { id, refused: (!sends && changes.length === 0) || undefined };
}

/** Works out what the page knows that the journal does not, and what neither can know. */
export function catchUp(request: Request, current: Turn | undefined): CaughtUp {
  const { ledger, history } = request;
  const changes: Change[] = [];
  const draft: Draft = {
    intents: new Map(ledger.intents),
    make(...made) {
      for (const change of made)
        if ("turn" in change || applyChange(draft.intents, change)) changes.push(change);
    },
  };
  const lost = history.calls.filter((call) => isLost(call, history));

  draft.make(...lapsedLeases(ledger, Date.now()));
  takeUpCopies(request, draft, lost);
  doubtUnseenReplies(request, draft, current);
  const found = new Map(lost.map((call) => [call, findLost(request, draft, call)]));
  if (current && !ledger.turns.has(current.id)) draft.make({ turn: current.id });
  return { changes, found };
}
