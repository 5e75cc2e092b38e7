import { weighChoice } from "../recovery/choose.js";
import { applyChange } from "../recovery/Ledger.js";
import { type ChatCall, findChosen, type History, speaksForIntent, type Turn } from "./history.js";
import type { CallEntry } from "./readCall.js";
import type { CopyEntry, Entry } from "./readMessage.js";
import { recordCall } from "./recordCall.js";

/** Where in the conversation an entry stands. */
interface Place {
  message: number;
  isLast: boolean;
  streaming: boolean;
}

/** Nothing that succeeded earlier in this task can now be repeated as a matter of course. */
function disturb({ calls, task, undisturbed }: History): void {
  for (let index = calls.length - 1; calls[index]?.task === task; index--) {
    undisturbed.delete(calls[index]?.intentId ?? "");
  }
}

function addTurn(history: History, turn: Turn, isChoice: boolean): void {
  const { intents, unfinished } = history;
  const { choice } = turn;
  history.unfinished = unfinished.filter(({ id }) => id !== choice?.replaces);
  if (history.unfinished.length > 0) disturb(history);
  history.unfinished.push(turn);
  history.turns.push(turn);
  history.error = undefined;
  if (!isChoice) history.task = turn.id;

  const call = choice && findChosen(history, choice);
  const intent = intents.get(call?.intentId ?? "");
  if (!choice || !call || !intent) return;
  // Answering an old card brings its call into the task at hand.
  Object.assign(call, { task: history.task, chosenIn: turn.message });
  if (history.guarded.has(intent.id)) return;
  const isFormat1Answer = choice.action === "choose" && intent.status === "asked";
  turn.consequence = weighChoice(
    intents,
    intent,
    isFormat1Answer ? { action: "start_new" } : choice,
    {},
    history.task,
  );
  for (const change of turn.consequence.changes) if ("id" in change) applyChange(intents, change);
}

function addReply(history: History, { reply, told, hasOutput }: Entry & { type: "reply" }): void {
  const turn = history.turns.at(-1);
  if (!turn || (!reply && !hasOutput)) return;
  Object.assign(turn, { reply, told: [...turn.told, ...told] });
  const isWhole = !reply?.writes || reply.state === "whole" || (reply.state === "begun" && hasOutput);
  // The guard begins each reply by accounting for those before it.
  history.unfinished = isWhole ? [] : [turn];
}

function addCall(history: History, entry: CallEntry, { message, isLast, streaming }: Place): void {
  const { status } = entry;
  const call: ChatCall = { ...entry, message, turn: history.turns.at(-1)?.id ?? "", task: history.task };
  call.interrupted =
    status === "cut_off" ||
    (status === "pending" && !(isLast && streaming)) ||
    (status === "awaited" && !isLast);
  if (call.interrupted) call.status = "failed";
  if (call.status === "succeeded" || call.status === "failed") recordCall(history, call);

  const intent = history.intents.get(call.intentId ?? "");
  const wentWell = intent?.status === "done" && !intent.cause && !call.refused && call.orphan !== "returned";
  if (wentWell && (call.orphan || !call.interrupted)) history.undisturbed.add(intent.id);
  else if (call.status === "failed" && !call.refused && !call.problem?.notSent && call.how !== "answered")
    disturb(history);
  history.calls.push(call);
}

function addCopy(
  history: History,
  { intent, isUnversioned, toolCallId, messageId, refused }: CopyEntry,
): void {
  const { intents, guarded } = history;
  const known = intents.get(intent.id);
  if (known && guarded.has(known.id) && known.revision > intent.revision) return;
  (isUnversioned ? history.unversioned : guarded).add(intent.id);
  const { input, inputHash, summary, task, turn } = known ?? {};
  const hasSameInput = inputHash === (intent.inputHash ?? inputHash);
  const remembered = isUnversioned ? { inputHash, summary, task, turn } : {};
  applyChange(intents, {
    id: intent.id,
    intent: { ...intent, ...remembered, input: hasSameInput ? input : undefined },
  });

  // The guard has found out what became of a call that was cut off before its first copy.
  const lost = messageId ? findChosen(history, { action: "check_status", toolCallId, messageId }) : undefined;
  if (!lost || guarded.has(lost.intentId ?? "")) return;
  intents.delete(lost.intentId ?? "");
  Object.assign(lost, { intentId: intent.id, refused });
}

function addMessage(
  history: History,
  entries: readonly Entry[],
  place: Place,
  next: readonly Entry[] = [],
): void {
  const copies = entries.filter((entry) => entry.type === "copy");
  for (const entry of entries) {
    if (entry.type === "user") {
      const { id, choice } = entry;
      // A host that stores no metadata still stores the reply, which says that it answered a choice.
      const wasHeard = next.some((each) => each.type === "reply" && each.reply?.heard);
      const isResent = !!choice?.replaces && !choice.toolCallId;
      addTurn(history, { id, message: place.message, choice, told: [] }, (!!choice || wasHeard) && !isResent);
    } else if (entry.type === "reply") addReply(history, entry);
    else if (entry.type === "copy") addCopy(history, entry);
    else if (entry.type === "call") addCall(history, entry, place);
    else {
      history.error = entry.problem;
      disturb(history);
    }
  }
  // A copy stands in for a call that has left the transcript, or never reached it.
  for (const { intent, returned, standIn } of copies) {
    const shown = history.calls.findLast((call) => call.intentId === intent.id && speaksForIntent(call));
    if (!shown || (returned && shown.message !== place.message)) addCall(history, standIn, place);
  }
}

/** Replays the conversation. `streaming` says that the last message's calls may still be running. */
export function replay(messages: readonly (readonly Entry[])[], streaming: boolean): History {
  const history: History = {
    turns: [],
    task: "",
    calls: [],
    intents: new Map(),
    guarded: new Set(),
    unversioned: new Set(),
    failedRequests: new Map(),
    undisturbed: new Set(),
    unfinished: [],
  };
  messages.forEach((entries, message) => {
    const place = { message, isLast: message === messages.length - 1, streaming };
    addMessage(history, entries, place, messages[message + 1]);
  });
  return history;
}
