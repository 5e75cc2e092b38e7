import { type History, speaksForIntent } from "../../conversation/history.js";
import { toAgentPayload } from "../../problem/toAgentPayload.js";
import { holdsWork, type Intent, isQuestion, isUnfinished, isWrite } from "../../recovery/intent.js";
import { viewIn } from "../../recovery/toView.js";
import type { Request } from "./Request.js";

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

/** Others' words must not appear as the person's own, so they are left out. */
export function statusNote(lead: string, { ledger, history }: Request, intent: Intent): string {
  const intents = ledger.intents.has(intent.id) ? ledger.intents : history.intents;
  const { untrusted: _remote, ...status } = toAgentPayload(viewIn(intents, intent));
  return `${lead}: ${JSON.stringify({ ...status, input: intent.summary })}`;
}
