import { isUnconfirmed } from "../../problem/outcome.js";
import { stoppedProblem } from "../clientProblems.js";
import { interruptIntent } from "../failIntent.js";
import { completeIntent, type Intent, markUnwatched, usesSteps } from "../intent.js";
import { type Call, holdsWork, isOpen, latestOfEachIntent } from "./calls.js";
import { blankIntentOf, contextOf } from "./readCall.js";

/** What is known of a call that ended without a result, given the calls before it. */
export function interruptCall(call: Call, before: readonly Call[]): Intent {
  const context = contextOf(call);
  const { intent: recorded } = call;
  if (recorded?.done) return completeIntent({ ...recorded, cause: stoppedProblem(context) });
  if (recorded?.cause && !recorded.running) return recorded;

  // With no checkpoint at all, the guard would have taken the call for the tool's unfinished work.
  const unfinished =
    !recorded && call.guarded
      ? latestOfEachIntent(before.filter(({ tool }) => tool === call.tool)).findLast(
          (other) => isOpen(other) && holdsWork(other),
        )
      : undefined;
  if (unfinished?.intent && unfinished.problem && isUnconfirmed(unfinished.problem)) return unfinished.intent;

  const intent = recorded ?? unfinished?.intent ?? blankIntentOf(call);
  const harmless = context.effect === "read" || context.effect === "idempotent";
  return interruptIntent(usesSteps(intent) && !harmless ? markUnwatched(intent) : intent, context);
}
