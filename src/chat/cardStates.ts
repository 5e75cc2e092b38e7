import { STOPPED } from "../problem/kinds.js";
import { isUnconfirmed } from "../problem/outcome.js";
import { type Call, holdsWork, isOpen } from "../recovery/history/calls.js";
import type { History } from "../recovery/history/foldHistory.js";
import { relationOf } from "../recovery/history/relation.js";
import type { CardState } from "../ui/card/context.js";

/** Whether a later call of the same tool took the failed one's place. */
function replaces(later: Call, failed: Call): boolean {
  if (later.intent && later.intent.id === failed.intent?.id) return true;
  // No other call says what became of a write that may have landed.
  if (!failed.problem || isUnconfirmed(failed.problem)) return false;
  // Calls that were made side by side are separate work, however alike.
  const beside = later.message === failed.message && later.step === failed.step;
  if (beside || later.task - failed.task > 1) return false;
  const relation = relationOf(failed, later.input);
  return (
    relation === "same" || relation === "correction" || (relation === "near" && !!failed.problem.readOnly)
  );
}

/** The person's own Stop is no error, unless it left a write in doubt or half done. */
const isPlainStop = (call: Call): boolean =>
  call.problem?.code === STOPPED && !holdsWork(call) && !call.problem.settled;

/** Of several failures in one task, the one that most needs the person. */
function urgency(call: Call): number {
  const { kind, recovery } = call.problem ?? {};
  if (holdsWork(call)) return 3;
  if (recovery === "permission" || recovery === "human_decision") return 2;
  return kind === "malformed_call" ? 0 : 1;
}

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
  // A model's slip must not distract from a write that is in doubt, or seem to say that nothing happened.
  const distracts = lead && urgency(lead) === 0 && [...states.values()].includes("open");
  return lead && !distracts ? states.set(lead, "open") : states;
}
