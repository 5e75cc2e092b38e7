import { timeToWait } from "../../problem/outcome.js";
import { sameJson } from "../../problem/sameJson.js";
import {
  type Call,
  holdsWork,
  isOpen,
  isSameRequest,
  latestOfEachIntent,
} from "../../recovery/history/calls.js";
import type { Ledger } from "./Ledger.js";

/** A call that the model has just made. */
export interface Request {
  tool: string;
  /** As JSON, like the inputs in the history. */
  input: unknown;
  /** How many calls had ended when the model made it. It knew nothing of any later one. */
  known: number;
}

const callsOf = ({ history }: Ledger, tool: string): Call[] =>
  history.calls.filter((call) => call.tool === tool && (call.problem || call.status === "succeeded"));

/**
 * The finished write that this call would repeat: one with an identical input, or one that it rewords
 * and that had to be recovered, since that is when a model is tempted to send it once more.
 */
export function finishedTwin(ledger: Ledger, { tool, input }: Request): Call | undefined {
  const calls = callsOf(ledger, tool);
  return latestOfEachIntent(calls).findLast((last) => {
    const finished = last.problem ? last.problem.outcome === "completed" : true;
    if (!finished || last.task < ledger.firstTask) return false;
    const attempts = last.intent ? calls.filter(({ intent }) => intent?.id === last.intent?.id) : [last];
    const recovered = attempts.some(holdsWork);
    return attempts.some((call) =>
      recovered ? isSameRequest(call, input) : call === last && sameJson(call.input, input),
    );
  });
}

/** The open failure that this call has to reckon with. Unfinished work binds the tool whatever the input. */
export function openFailure(ledger: Ledger, { tool, input }: Request, isRead: boolean): Call | undefined {
  const calls = latestOfEachIntent(callsOf(ledger, tool));
  const unfinished = calls.findLast((call) => isOpen(call) && holdsWork(call));
  const same =
    calls.findLast((call) => sameJson(call.input, input)) ??
    (isRead
      ? undefined
      : calls.findLast((call) => call.task >= ledger.firstTask && isSameRequest(call, input)));
  return unfinished ?? (same && isOpen(same) ? same : undefined);
}

/** Whether something has happened since a permanent failure that could change its result. */
function isUnlocked({ history: { calls } }: Ledger, failed: Call): boolean {
  if (failed.choice) return true;
  const since = calls.slice(calls.indexOf(failed) + 1).filter(({ status }) => status === "succeeded");
  const { recovery, prerequisite, readOnly } = failed.problem ?? {};
  if (recovery === "prerequisite") return since.some(({ tool }) => tool === (prerequisite?.tool ?? tool));
  return !!readOnly && recovery === "correct_input" && since.some(({ facts }) => facts.effect !== "read");
}

/** Whether the call may carry on from an open failure. The machine has the last word on safety. */
export function mayFollow(ledger: Ledger, failed: Call, { input, known }: Request): boolean {
  const { problem } = failed;
  if (!problem || timeToWait(problem, Date.now()) > 0) return false;
  const identical = sameJson(failed.input, input);
  // A call that was sent beside the failed one cannot be a correction of it.
  if (ledger.history.calls.indexOf(failed) >= known) return !identical && !holdsWork(failed);
  if (identical) return problem.duration !== "permanent" || isUnlocked(ledger, failed);
  // Another piece of work must not be finished with this one's records.
  return !holdsWork(failed) || !!failed.choice || isSameRequest(failed, input);
}
