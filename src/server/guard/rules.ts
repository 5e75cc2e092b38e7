import { POSSIBLE_REPEAT } from "../../problem/kinds.js";
import { timeToWait } from "../../problem/outcome.js";
import { sameJson } from "../../problem/sameJson.js";
import { type Call, holdsWork, isOpen, latestOfEachIntent } from "../../recovery/history/calls.js";
import { type Relation, relationOf } from "../../recovery/history/relation.js";
import type { Ledger } from "./Ledger.js";
import type { ToolPolicy } from "./options.js";

/** A call that the model has just made. */
export interface Request {
  tool: string;
  /** As JSON, like the inputs in the history. */
  input: unknown;
  /** How many calls had ended when the model made it. It knew nothing of any later one. */
  known: number;
}

/** What to do with a call, and which earlier call that is about. */
export type Decision =
  | { do: "run" | "ask" }
  /** `continue` sends the new input with the earlier call's steps, and `finish` sends the earlier input. */
  | { do: "answer" | "refuse" | "continue" | "finish"; from: Call };

/** The host's `identity` is certain. Without it, the inputs are compared. */
function relate(earlier: Call, input: unknown, { identity }: ToolPolicy): Relation {
  const guess = relationOf(earlier, input);
  if (!identity || earlier.input === undefined || guess === "same") return guess;
  return sameJson(identity(earlier.input), identity(input)) ? "correction" : "other";
}

const callsOf = ({ history }: Ledger, tool: string): Call[] =>
  history.calls.filter((call) => call.tool === tool && (call.problem || call.status === "succeeded"));

const isQuestion = ({ problem }: Call): boolean => problem?.code === POSSIBLE_REPEAT;

/** Work that is half done or in doubt binds its tool, whatever the input. */
export function unfinishedCall(ledger: Ledger, tool: string): Call | undefined {
  return latestOfEachIntent(callsOf(ledger, tool)).findLast((call) => isOpen(call) && holdsWork(call));
}

/** Whether this task has already finished or skipped the write that the call asks for. */
function decideOnRepeat(ledger: Ledger, { tool, input }: Request, policy: ToolPolicy): Decision | undefined {
  const calls = callsOf(ledger, tool);
  let doubtful = false;
  for (const last of latestOfEachIntent(calls).toReversed()) {
    if (isOpen(last) || last.task < ledger.firstTask) continue;
    const skipped = last.problem?.settled === "skipped";
    if (skipped && last.task < ledger.history.task) continue;
    if (!skipped && sameJson(last.input, input)) return { do: "answer", from: last };

    // After a recovery a model is tempted to send the work once more, in other words.
    const attempts = calls.filter(
      (call) => call === last || (call.intent && call.intent.id === last.intent?.id),
    );
    const recovered = attempts.some(holdsWork);
    const relations = attempts.map((call) => relate({ ...call, problem: undefined }, input, policy));
    if (
      (recovered || skipped) &&
      relations.some((relation) => relation === "same" || relation === "correction")
    ) {
      return { do: skipped ? "refuse" : "answer", from: last };
    }
    doubtful ||= recovered && relations.includes("near");
  }
  if (!doubtful) return;
  const asked = calls.findLast((call) => relationOf({ input: call.input }, input) === "same");
  return asked && isQuestion(asked) && asked.choice?.action === "choose" ? undefined : { do: "ask" };
}

/** Whether something has happened since a permanent failure that could change its result. */
function isUnlocked({ history: { calls, task } }: Ledger, failed: Call): boolean {
  const { recovery, prerequisite, readOnly } = failed.problem ?? {};
  // A read that found nothing is worth repeating once the person, or a write, may have changed things.
  const lookedInVain = readOnly && recovery === "correct_input";
  if (failed.choice || (lookedInVain && failed.task < task)) return true;
  const since = calls.slice(calls.indexOf(failed) + 1).filter(({ status }) => status === "succeeded");
  if (recovery === "prerequisite") return since.some(({ tool }) => tool === (prerequisite?.tool ?? tool));
  return !!lookedInVain && since.some(({ facts }) => facts.effect !== "read");
}

/** Whether a failed call may be sent again as it was. The machine has the last word on safety. */
function mayRepeat(ledger: Ledger, failed: Call, { known }: Request): boolean {
  const { problem } = failed;
  // A call that was made beside the failed one is no considered retry of it.
  if (!problem || ledger.history.calls.indexOf(failed) >= known || timeToWait(problem, Date.now()) > 0)
    return false;
  return problem.duration !== "permanent" || isUnlocked(ledger, failed);
}

function decideOnUnfinished(ledger: Ledger, from: Call, request: Request, policy: ToolPolicy): Decision {
  const relation = relate(from, request.input, policy);
  const informed = ledger.history.calls.indexOf(from) < request.known;
  const invited = from.choice?.action === "edit_input" && !policy.identity;
  // Under an identity any change counts as a correction, but only a mendable problem can be mended by one.
  const mends = from.problem?.recovery === "correct_input" || !!from.problem?.choices;
  if (informed && (invited || (relation === "correction" && mends))) return { do: "continue", from };
  if (relation === "other" || !mayRepeat(ledger, from, request)) return { do: "refuse", from };
  // An input that may be other work must not be finished with this work's records.
  return { do: relation === "near" ? "finish" : "continue", from };
}

export function decide(ledger: Ledger, request: Request, policy: ToolPolicy): Decision {
  const { effect, repeatable } = policy;
  const harmless = effect === "read" || effect === "idempotent" || repeatable;
  const repeat = harmless ? undefined : decideOnRepeat(ledger, request, policy);
  if (repeat?.do === "answer") return repeat;

  const unfinished = unfinishedCall(ledger, request.tool);
  if (unfinished) return decideOnUnfinished(ledger, unfinished, request, policy);
  if (repeat) return repeat;

  const calls = latestOfEachIntent(callsOf(ledger, request.tool));
  const from = calls.findLast((call) => sameJson(call.input, request.input));
  if (!from || !isOpen(from) || isQuestion(from)) return { do: "run" };
  return { do: mayRepeat(ledger, from, request) ? "continue" : "refuse", from };
}
