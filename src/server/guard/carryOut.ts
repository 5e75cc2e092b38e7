import { findChosen } from "../../conversation/history.js";
import type { CardChoice } from "../../conversation/protocol.js";
import { hasInput } from "../../recovery/call.js";
import { type Consequence, revisionShown, weighChoice } from "../../recovery/choose.js";
import { asJson, digestInput } from "../../recovery/input.js";
import { holdsWork, type Intent, isLeased } from "../../recovery/intent.js";
import { check, needsDryRun } from "../../recovery/investigate.js";
import { randomId } from "../../recovery/keys.js";
import { untilIdle } from "../../recovery/runner.js";
import type { CaughtUp } from "./catchUp.js";
import type { ChosenCall } from "./chosenCall.js";
import { statusNote } from "./news.js";
import type { Request } from "./Request.js";
export interface Opening {
  /** What the model must be told beside the person's message. */
  notes: string[];
  call?: ChosenCall & { intentId: string; isDry: boolean };
}

const NOT_FOUND =
  "The person pressed a button on a card whose work is no longer on record, so nothing was done. Tell them.";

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

/** Applies the person's choice, and gives the call that carries it out or the note that takes its place. */
export async function carryOut(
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
