import { speaksForIntent } from "../../conversation/history.js";
import { toAgentPayload } from "../../problem/toAgentPayload.js";
import { holdsWork, type Intent, isQuestion, isUnfinished, isWrite } from "../../recovery/intent.js";
import { viewIn } from "../../recovery/toView.js";
import type { Request } from "./Request.js";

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
  if (news.length === 0) return news;

  const called = new Set(
    history.calls.filter((call) => !call.orphan && speaksForIntent(call)).map(({ intentId }) => intentId),
  );
  for (const intent of news) {
    // The page takes a success that has no call for one inside another tool, and would not show it.
    const needsOwnCard =
      !history.intents.has(intent.id) || (intent.status === "done" && !called.has(intent.id));
    if (needsOwnCard) publisher.link(intent.id, { returned: true });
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
