import { findAstray } from "../../conversation/findAstray.js";
import type { ChatCall, History } from "../../conversation/history.js";
import { isToolFailure } from "../../conversation/isToolFailure.js";
import type { HistoryOptions } from "../../conversation/readCall.js";
import { intentIdAt } from "../../conversation/recordCall.js";
import { toolOutput } from "../../conversation/toolOutput.js";
import { type Call, fingerprint, hasInput } from "../../recovery/call.js";
import { createQueue } from "../../recovery/createQueue.js";
import { createIntent, type Intent } from "../../recovery/intent.js";
import { randomId } from "../../recovery/keys.js";
import { JournalError } from "../../recovery/Ledger.js";
import type { RunContext } from "../../recovery/options.js";
import { UNSAVED } from "../../recovery/runAttempt.js";
import { toStored } from "../../recovery/stored.js";
import { submit } from "../../recovery/submit.js";
import type { Work } from "../../recovery/work.js";
import { findGroup, openLedger } from "./openLedger.js";

export interface PageToolCall<Input> {
  toolCallId: string;
  toolName: string;
  input: Input;
  toolMetadata?: object;
}

export type PageTool<Input> = (input: Input, context: RunContext) => unknown;

interface PageChat extends Pick<HistoryOptions, "rules"> {
  id: string | undefined;
  readHistory(): History;
  answer(output: unknown): unknown;
}

/** A success is stored as the tool's plain output, so the transcript may know its intent by another ID. */
function hasOtherId({ intents, calls }: History, intent: Intent): boolean {
  if (intent.status !== "done" || intents.has(intent.id)) return false;
  const isItsSuccess = ({ status, tool, turn, digest }: ChatCall) =>
    status === "succeeded" &&
    tool === intent.tool &&
    turn === intent.turn &&
    hasInput(intent, { digest: digest() });
  return calls.some(isItsSuccess);
}

/** The work that a question in this reply has brought into the transcript, and whose result no call has got. */
function findOnlyAskedAbout({ calls }: History, turn: string): Set<string | undefined> {
  const asked = new Set(calls.filter((call) => call.turn === turn).map(({ pageRival }) => pageRival?.id));
  for (const { status, pageIntent, intentId } of calls)
    if (status === "succeeded" || pageIntent?.status === "done") asked.delete(intentId);
  return asked;
}

async function admitAndRun<Input>(
  own: ChatCall,
  input: Input,
  execute: PageTool<Input>,
  history: History,
  { id: chatId, rules, results }: PageChat & { id: string; results: Map<string, Intent["result"]> },
): Promise<unknown> {
  const { tool, turn, task, facts } = own;
  const { effect, operation } = facts;
  const ledger = await openLedger(chatId, history, tool);
  const isAstray = findAstray(history, ledger.turns);
  const askedAbout = findOnlyAskedAbout(history, turn);
  const { signal } = new AbortController();
  const work: Work<Input> = {
    ledger,
    execute,
    operation,
    signal,
    isTool: true,
    context: { tool, effect, operation, rules },
  };
  const call: Call = {
    ...fingerprint(input, work),
    tool,
    effect,
    origin: { turn, task, group: findGroup(own) },
    isUnmatched: (intent) => isAstray(intent) || askedAbout.has(intent.id),
    isUndisturbed: ({ id }) => history.undisturbed.has(id),
  };
  const ending = await submit(work, input, {
    call,
    newId: () => (ledger.intents.has(intentIdAt(own)) ? randomId() : intentIdAt(own)),
    meets: (intent) => !hasOtherId(history, intent),
  });

  const { id, result = results.get(id) } = ending.intent;
  if (result && effect !== "read") results.set(id, result);
  const output = toolOutput({ ...ending, intent: { ...ending.intent, result } }, ledger.intents);
  if (!isToolFailure(output)) return output;
  const rival = ledger.intents.get(ending.intent.question?.rival ?? "");
  return { ...output, intent: toStored(ending.intent), ...(rival && { rival: toStored(rival) }) };
}

/** Runs the tools that the page answers through the guard's own table, with a journal in the browser. */
export function createPageGuard(): <Input>(
  call: PageToolCall<Input>,
  execute: PageTool<Input>,
  chat: PageChat,
) => Promise<void> {
  const queues = new Map<string | undefined, ReturnType<typeof createQueue>>();
  const ownId = randomId();
  /** By intent. The browser's journal may not hold these, and a regenerated reply needs them. */
  const results = new Map<string, Intent["result"]>();

  /** Only the writes of one reply wait for each other, because a tool that asks the person may never end. */
  function takePlace(call: ChatCall | undefined) {
    if (!call || call.facts.effect === "read") return;
    if (!queues.has(call.messageId)) queues.set(call.messageId, createQueue());
    return queues.get(call.messageId)?.();
  }

  return async ({ toolCallId, input }, execute, chat) => {
    const findOwn = ({ calls }: History) => calls.findLast(({ id }) => id === toolCallId);
    const place = takePlace(findOwn(chat.readHistory()));
    try {
      // Each write's answer is in the transcript before the next one is admitted.
      await place?.turn;
      const history = chat.readHistory();
      const own = findOwn(history);
      if (own?.status !== "awaited" && own?.status !== "pending") return;
      if (!own.facts.external)
        console.error(`problem-ui: add "${own.tool}" to pageTools, or its cards will be wrong.`);
      const setting = { ...chat, id: chat.id ?? ownId, results };
      const output = await admitAndRun(own, input, execute, history, setting).catch((error) => {
        if (!(error instanceof JournalError)) throw error;
        return { problem: UNSAVED, intent: createIntent(intentIdAt(own), { cause: UNSAVED }) };
      });
      await chat.answer(output);
    } finally {
      place?.leave();
    }
  };
}
