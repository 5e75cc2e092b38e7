import type { ChatCall, History } from "../../conversation/history.js";
import { mayHaveRun } from "../../problem/outcome.js";
import { hasInput } from "../../recovery/call.js";
import { type Intent, isCompleted } from "../../recovery/intent.js";
import { applyChange, type Change, Ledger } from "../../recovery/Ledger.js";
import { lapsedLeases } from "../../recovery/runner.js";
import { pageJournal } from "./pageJournal.js";

/** Shared by calls that the model made side by side. */
export const findGroup = ({ messageId, step }: ChatCall): string => `${messageId} ${step}`;

const countCompleted = ({ steps }: Intent): number => steps.filter(isCompleted).length;

/** The person's choices are only in the transcript, and another tab's attempts only in the journal. */
function isAhead(shown: Intent, kept: Intent | undefined): boolean {
  if (!kept || shown.status === "done") return true;
  if (kept.status === "running" || kept.status === "done") return false;
  // A call that never got its output shows none of its steps, so an answer about it covers none.
  const keys = new Set(shown.steps.map(({ key }) => key));
  const knowsEachStep = kept.steps.filter(mayHaveRun).every(({ key }) => keys.has(key));
  return shown.revision >= kept.revision && knowsEachStep && countCompleted(shown) >= countCompleted(kept);
}

/** A call that was cut off before it was admitted has no work of its own, where an equal one has some. */
function isEcho({ intents }: Ledger, { intentId = "", status, pageIntent, tool, digest }: ChatCall): boolean {
  if (status !== "failed" || pageIntent || intents.has(intentId)) return false;
  return [...intents.values()].some((kept) => kept.tool === tool && hasInput(kept, { digest: digest() }));
}

/** The transcript's intents, each in the group of the call that last sent it. */
function findShown({ calls, intents }: History, ledger: Ledger): Intent[] {
  const sent = new Map(calls.filter(({ refused }) => !refused).map((call) => [call.intentId, call]));
  return [...intents.values()].flatMap((intent) => {
    const call = sent.get(intent.id);
    if (call && isEcho(ledger, call)) return [];
    return { ...intent, group: call && !intent.choice ? findGroup(call) : undefined };
  });
}

/** The intents that a call of this tool can meet: the transcript's, and those that only the journal has. */
export async function openLedger(chatId: string, history: History, tool: string): Promise<Ledger> {
  const ledger = new Ledger(undefined, { journal: pageJournal, chatId });
  await ledger.refresh();
  await ledger.commit(() => lapsedLeases(ledger, Date.now()));
  const shown = findShown(history, ledger);
  function isNews(intent: Intent): boolean {
    const kept = ledger.intents.get(intent.id);
    if (intent.status === "done") return !!kept && kept.status !== "done";
    return intent.revision !== kept?.revision && isAhead(intent, kept);
  }

  await ledger.commit((): Change[] => [
    ...history.turns.filter(({ id }) => !ledger.turns.has(id)).map(({ id }) => ({ turn: id })),
    ...shown
      .filter((intent) => intent.tool === tool && isNews(intent))
      .map((intent) => ({ id: intent.id, intent })),
  ]);
  // These give the order of events, and the inputs that the journal may not hold.
  for (const intent of shown) {
    const kept = ledger.intents.get(intent.id);
    applyChange(ledger.intents, {
      id: intent.id,
      intent: isAhead(intent, kept) ? intent : { ...(kept as Intent) },
    });
  }
  return ledger;
}
