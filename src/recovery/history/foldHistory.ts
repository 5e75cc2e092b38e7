import type { Problem } from "../../problem/problem.js";
import { cleanSettlement } from "../creation.js";
import { type Intent, problemOf, settleIntent } from "../intent.js";
import type { Call } from "./calls.js";
import { interruptCall } from "./interruptCall.js";
import type { CardChoice } from "./protocol.js";
import type { CallEntry } from "./readCall.js";
import type { Entry } from "./readMessage.js";

/** What the page and the guard both work from, so that the person and the model hold the same facts. */
export interface History {
  calls: Call[];
  turn: number;
  task: number;
  /** The failure of the chat itself, if the latest turn ended in one. */
  error?: Problem;
  /** Tasks in which the chat itself failed. */
  brokenTasks: Set<number>;
  /** For each message that was a choice, by index: the problem as that choice left it. */
  choices: Map<number, Problem>;
}

function update(call: Call, intent: Intent): void {
  call.intent = intent;
  call.problem = problemOf(intent);
}

function addCall(
  history: History,
  entry: CallEntry,
  message: number,
  isLast: boolean,
  streaming: boolean,
): void {
  const { calls, turn, task } = history;
  const call: Call = Object.assign({ message, turn, task }, entry);
  const { status } = call;
  const abandoned =
    status === "cut_off" ||
    (status === "pending" && !(isLast && streaming)) ||
    (status === "awaited" && !isLast);
  if (abandoned) {
    update(call, interruptCall(call, calls));
    call.status = "failed";
    call.interruption = call.problem;
  } else if (call.status === "failed" && call.intent) {
    update(call, call.intent);
  }
  // A call that never ran stands for the earlier one whose intent it carries.
  if (call.refused || (abandoned && !entry.intent)) {
    const earlier = calls.findLast(({ intent }) => intent?.id === call.intent?.id);
    if (earlier) Object.assign(call, { input: earlier.input, checked: earlier.checked });
  }
  calls.push(call);
}

function applyChoice(call: Call, choice: CardChoice): void {
  call.choice = choice;
  call.checked ||= choice.action === "check_status";
  const event = choice.action === "skip" ? ({ status: "skipped" } as const) : choice.settlement;
  if (call.intent && event) update(call, settleIntent(call.intent, cleanSettlement(event)));
}

/** Replays the conversation. `streaming` says that the last message's calls may still be running. */
export function foldHistory(messages: readonly (readonly Entry[])[], streaming: boolean): History {
  const history: History = { calls: [], turn: 0, task: 0, brokenTasks: new Set(), choices: new Map() };
  const find = ({ toolCallId, messageId }: CardChoice) =>
    history.calls.findLast(
      (call) => call.id === toolCallId && call.problem && (messageId ?? call.messageId) === call.messageId,
    );
  let lastChoice = -1;

  messages.forEach((entries, message) => {
    for (const entry of entries) {
      if (entry.type === "call") {
        addCall(history, entry, message, message === messages.length - 1, streaming);
      } else if (entry.type === "error") {
        history.error = entry.problem;
        history.brokenTasks.add(history.task);
      } else if (entry.type === "recheck") {
        const call = history.calls.findLast(({ intent }) => intent?.id === entry.intent.id);
        if (call) update(call, entry.intent);
        if (call?.problem) history.choices.set(lastChoice, call.problem);
      } else {
        history.turn++;
        history.error = undefined;
        if (!entry.choice) history.task++;
        const call = entry.choice && find(entry.choice);
        if (!call || !entry.choice) continue;
        applyChoice(call, entry.choice);
        // Answering an old card brings its call into the task at hand.
        call.task = history.task;
        lastChoice = message;
        history.choices.set(message, call.problem as Problem);
      }
    }
  });
  return history;
}
