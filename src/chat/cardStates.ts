import { STOPPED } from "../problem/kinds.js";
import { isUnconfirmed } from "../problem/outcome.js";
import { type Call, holdsWork, isOpen, isSameRequest } from "../recovery/history/calls.js";
import type { History } from "../recovery/history/foldHistory.js";
import type { CardState } from "../ui/card/context.js";

/** Whether a later call of the same tool took the failed one's place. */
function replaces(later: Call, failed: Call): boolean {
  if (later.intent && later.intent.id === failed.intent?.id) return true;
  // No other call says what became of a write that may have landed.
  if (!failed.problem || isUnconfirmed(failed.problem)) return false;
  const corrects =
    later.task === failed.task && failed.problem.recovery === "correct_input" && !holdsWork(failed);
  return corrects || (later.task - failed.task <= 1 && isSameRequest(failed, later.input));
}

/** The person's own Stop is no error, unless it left a write in doubt or half done. */
const isPlainStop = (call: Call): boolean =>
  call.problem?.code === STOPPED && !holdsWork(call) && !call.problem.settled;

/** Of several failures in one task, the one that most needs the person. */
const urgency = (call: Call): number =>
  holdsWork(call)
    ? 2
    : call.problem?.recovery === "permission" || call.problem?.recovery === "human_decision"
      ? 1
      : 0;

/** Where each failed call stands. A task has one open card, and one more for each unsettled write. */
export function cardStates({ calls, task }: History): Map<Call, CardState> {
  const states = new Map<Call, CardState>();
  const laterByTool = new Map<string, Call[]>();
  let lead: Call | undefined;

  for (const call of calls.toReversed()) {
    const later = laterByTool.get(call.tool) ?? [];
    const successor = call.problem && later.findLast((other) => replaces(other, call));
    if (call.problem || call.status === "succeeded") later.push(call);
    laterByTool.set(call.tool, later);
    if (!call.problem) continue;

    const gotPast = successor && (!successor.problem || states.get(successor) === "resolved");
    if (gotPast || !isOpen(call) || call.choice?.action === "choose") states.set(call, "resolved");
    else if (successor) states.set(call, "past");
    else if (isUnconfirmed(call.problem)) states.set(call, "open");
    else {
      states.set(call, "past");
      if (call.task === task && !isPlainStop(call) && (!lead || urgency(call) > urgency(lead))) lead = call;
    }
  }
  return lead ? states.set(lead, "open") : states;
}
