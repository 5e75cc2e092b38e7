import { findChosen, type History, speaksForIntent } from "../../conversation/history.js";
import type { CardChoice } from "../../conversation/protocol.js";
import { toAgentPayload } from "../../problem/toAgentPayload.js";
import { hasInput } from "../../recovery/call.js";
import { type Consequence, revisionShown, weighChoice } from "../../recovery/choose.js";
import { digestInput } from "../../recovery/input.js";
import {
  holdsWork,
  type Intent,
  isLeased,
  isQuestion,
  isUnfinished,
  isWrite,
} from "../../recovery/intent.js";
import { check, needsDryRun } from "../../recovery/investigate.js";
import { randomId } from "../../recovery/keys.js";
import { untilIdle } from "../../recovery/runner.js";
import { viewIn } from "../../recovery/toView.js";
import { type CaughtUp, catchUp } from "./catchUp.js";
import type { ChosenCall } from "./chosenCall.js";
import type { Request } from "./Request.js";

export interface Opening {
  /** What the model must be told beside the person's message. */
  notes: string[];
  call?: ChosenCall & { intentId: string; isDry: boolean };
}

const NOT_FOUND =
  "The person pressed a button on a card whose work is no longer on record, so nothing was done. Tell them.";
const NOTHING_UNSEEN = "The reply that was cut short changed nothing that this conversation does not show.";

export const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value) ?? "null");

/** Others' words must not appear as the person's own, so they are left out. */
function statusNote(lead: string, { ledger, history }: Request, intent: Intent): string {
  const intents = ledger.intents.has(intent.id) ? ledger.intents : history.intents;
  const { untrusted: _remote, ...status } = toAgentPayload(viewIn(intents, intent));
  return `${lead}: ${JSON.stringify({ ...status, input: intent.summary })}`;
}

/** Whether the page would otherwise not show this work. It takes a success with no call for one inside another tool. */
function needsOwnCard({ intents, calls }: History, { id, status }: Intent): boolean {
  if (!intents.has(id)) return true;
  return (
    status === "done" && !calls.some((call) => call.intentId === id && !call.orphan && speaksForIntent(call))
  );
}

/** Sends the page each intent that it lacks or has an old copy of, and gives those that are news. */
export function publishNews(request: Request): Intent[] {
  const { ledger, history, publisher } = request;
  const all = [...ledger.intents.values()];
  const asked = new Set(all.filter(isQuestion).map(({ question }) => question?.rival));
  const news = all.filter((intent) => {
    if (!isWrite(intent) || publisher.isCurrent(intent)) return false;
    if (history.intents.has(intent.id) || asked.has(intent.id)) return true;
    return intent.status === "done" ? request.isAstray(intent) : isUnfinished(intent) && holdsWork(intent);
  });
  for (const intent of news) {
    if (needsOwnCard(history, intent)) publisher.link(intent.id, { returned: true });
    publisher.publish(intent);
  }
  return news;
}

/** The intent's input as the tool's schema gives it, if that is known and still the same input. */
async function parseInput(
  { options, history }: Request,
  intent: Intent,
): Promise<{ json: unknown; parsed: unknown } | undefined> {
  const { parse = (input: unknown) => input } = options.tools[intent.tool ?? ""] ?? {};
  const made = history.calls.findLast(
    ({ tool, digest, orphan }) => tool === intent.tool && !orphan && hasInput(intent, { digest: digest() }),
  );
  if (!intent.tool || !(intent.tool in options.tools) || !(intent.input ?? made)) return;
  try {
    const json = intent.input ? intent.input.value : made?.input;
    const parsed = await parse(json);
    return hasInput(intent, { digest: digestInput(asJson(parsed)) }) ? { json, parsed } : undefined;
  } catch {
    return;
  }
}

/** Applies a choice once, and only to the state that its card showed. */
async function applyChoice(
  request: Request,
  choice: CardChoice,
  id: string,
  signal: AbortSignal,
): Promise<Consequence> {
  const { ledger, history, options } = request;
  const copy = history.intents.get(id);
  const revision = choice.revision ?? (copy && revisionShown(history.intents, copy));
  await untilIdle({ ledger, signal }, id);
  let consequence: Consequence = { id, changes: [] };
  await ledger.commit(() => {
    const intent = ledger.intents.get(id) as Intent;
    // A check changes nothing, so it is as good from a stale card.
    const applies = choice.action === "check_status" || revision === revisionShown(ledger.intents, intent);
    consequence =
      applies && !isLeased(intent, Date.now())
        ? weighChoice(ledger.intents, intent, choice, options.tools[intent.tool ?? ""], history.task)
        : { id, changes: [] };
    return consequence.changes;
  });
  if (consequence.changes.length === 0)
    request.publisher.publishWithRival(ledger.intents.get(id) as Intent, ledger.intents);
  return consequence;
}

async function carryOut(
  request: Request,
  choice: CardChoice,
  found: CaughtUp["found"],
  signal: AbortSignal,
): Promise<Opening> {
  const { ledger, history, options, turn } = request;
  const card = findChosen(history, choice);
  const chosenId = choice.intentId ?? (card && found.get(card)?.id) ?? card?.intentId ?? "";
  const isTheGuards = choice.intentId !== undefined || !turn?.consequence || (card && found.has(card));
  if (isTheGuards && !ledger.intents.has(chosenId)) {
    request.log(
      new Error("problem-ui: a choice on a card names work that neither the journal nor the messages hold."),
    );
    return { notes: [NOT_FOUND] };
  }
  const { id, next } = isTheGuards
    ? await applyChoice(request, choice, chosenId, signal)
    : (turn.consequence as Consequence);
  const latest = () => (ledger.intents.get(id) ?? history.intents.get(id)) as Intent;
  const tool = options.tools[latest().tool ?? ""];
  const input = await parseInput(request, latest());

  if (next === "check" && input && ledger.intents.has(id)) {
    await check({ ...tool, ledger, signal }, id, input.parsed).catch((error) => request.log(error));
  }
  // A reply that turns out to have changed nothing leaves nothing to go on with.
  if (!latest().tool && latest().status === "open" && !holdsWork(latest()))
    await ledger.note(id, { type: "supersede" });

  const sends = next === "send" || (choice.settlement?.status === "fixed" && latest().lifted);
  // A dry run goes through the tool, so it would ask for an approval of something that it does not do.
  const needsApproval = history.calls.some((call) => call.intentId === id && call.approved);
  const isDry =
    (next === "check" || next === "look") && needsDryRun(latest()) && !needsApproval && !tool?.external;
  if (!input || !(sends || isDry))
    return { notes: [statusNote("The status of that call is now", request, latest())] };
  return {
    notes: [],
    call: { id: `call_${randomId()}`, tool: latest().tool as string, input: input.json, intentId: id, isDry },
  };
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
      const caughtUp = catchUp(ledger, history, isNewTurn ? turn : undefined, options);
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

  const worthTelling = [...news]
    .map((id) => ledger.intents.get(id) as Intent)
    .filter(
      ({ id, status }) =>
        id !== choice?.intentId &&
        (isUnfinished({ status } as Intent) ||
          (status === "done" && history.intents.get(id)?.status !== "done")),
    );
  const notes = worthTelling.map((intent) =>
    statusNote("Earlier work that you have not seen the end of", request, intent),
  );
  if (isCheck && !isAboutCall && notes.length === 0) notes.push(NOTHING_UNSEEN);
  return { ...opening, notes: [...opening.notes, ...notes] };
}
