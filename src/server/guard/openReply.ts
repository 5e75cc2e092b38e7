import type { History } from "../../conversation/history.js";
import { type Intent, isUnfinished } from "../../recovery/intent.js";
import { untilIdle } from "../../recovery/runner.js";
import { carryOut, type Opening } from "./carryOut.js";
import { type CaughtUp, catchUp } from "./catchUp.js";
import { publishNews, statusNote } from "./news.js";
import type { Request } from "./Request.js";

const NOTHING_UNSEEN = "The reply that was cut short changed nothing that this conversation does not show.";

function isWorthTelling({ intents }: History, intent: Intent): boolean {
  return isUnfinished(intent) || (intent.status === "done" && intents.get(intent.id)?.status !== "done");
}

/** Brings the journal and the transcript into line, and carries out the person's choice as far as it can. */
export async function openReply(request: Request, signal: AbortSignal): Promise<Opening> {
  const { ledger, history, options, turn, publisher } = request;
  const isNewTurn = options.messages.at(-1)?.role === "user";
  const choice = isNewTurn ? turn?.choice : undefined;
  const isCheck = choice?.action === "check_status";

  await ledger.refresh();
  if (isCheck) {
    const unfinished = new Set(history.unfinished.map(({ id }) => id));
    for (const { id, turn = "" } of [...ledger.intents.values()])
      if (unfinished.has(turn)) await untilIdle({ ledger, signal }, id);
  }
  let found: CaughtUp["found"] = new Map();
  await publisher.quietly(() =>
    ledger.commit(() => {
      const caughtUp = catchUp(request, isNewTurn ? turn : undefined);
      ({ found } = caughtUp);
      return caughtUp.changes;
    }),
  );

  const news = new Set<string>();
  for (const [{ id: toolCallId, messageId }, { id, refused }] of found) {
    publisher.mention(ledger.intents.get(id) as Intent, { toolCallId, messageId, refused });
    news.add(id);
  }
  for (const { id } of publishNews(request)) news.add(id);

  const isAboutCall = choice?.toolCallId !== undefined || choice?.intentId !== undefined;
  const opening = choice && isAboutCall ? await carryOut(request, choice, found, signal) : { notes: [] };
  publishNews(request);

  const notes = [...news]
    .filter((id) => id !== choice?.intentId)
    .map((id) => ledger.intents.get(id) as Intent)
    .filter((intent) => isWorthTelling(history, intent))
    .map((intent) => statusNote("Earlier work that you have not seen the end of", request, intent));
  if (isCheck && !isAboutCall && notes.length === 0) notes.push(NOTHING_UNSEEN);
  return { ...opening, notes: [...opening.notes, ...notes] };
}
