import { hasCompletedWork, isUnconfirmed } from "./outcome.js";
import type { NotSent, Problem, ProblemKind } from "./problem.js";

const WAIT = "This is temporary: tell the person, and never call again before retryAt where one is given.";
const DAILY = "This is a daily limit, so tell the person and do not call again today.";
const UNAVAILABLE = "This tool is unavailable and the person has been told, so carry on without it.";

/** What the model should do about each kind. No remote text ever enters these sentences. */
export const GUIDANCE: Record<ProblemKind, string> = {
  invalid_input: "Correct every listed field and call again, asking the person for values you do not know.",
  too_large: "Send less, or split the work into smaller calls.",
  malformed_call: "Check the tool's name and schema; changing the person's values will not help.",
  not_found: "Check the identifier, and do not guess another one.",
  unsupported: "Do not repeat this call; use another source or tell the person.",
  conflict: "Read the current state again before you change anything.",
  prerequisite: "Do the prerequisite first, then call again.",
  unauthenticated: "Stop and ask the person to sign in.",
  forbidden: "Stop and tell the person which access is missing.",
  restricted: "This is not allowed, so do not look for a way round it; tell the person.",
  bad_credentials: UNAVAILABLE,
  out_of_credit: UNAVAILABLE,
  needs_decision: "Stop and let the person decide; do not choose for them.",
  rate_limited: WAIT,
  busy: WAIT,
  unavailable: WAIT,
  timeout: WAIT,
  network: WAIT,
  unexpected: "Stop and report what failed and what was completed.",
};

export const UNCONFIRMED_GUIDANCE =
  "This may have gone through, so do not send it again in any form until its status is confirmed.";

const NOT_SENT: Record<NotSent["reason"], string> = {
  waiting: "This call was not sent, and whether to send it is the person's choice, so do not call it again.",
  repeat:
    "This call was not sent, because an equal one ran earlier. The person has a card to do it again with, so do not call it again.",
  earlier:
    "This call was not sent, because it had already gone through. Any result given here is the earlier one.",
  changed:
    "This call was not sent, because it may be earlier work with changes. The person is being asked, so wait for their answer.",
};

/** The one fixed sentence that tells the model what to do next. */
export function guidanceFor(problem: Problem): string {
  const { settled, outcome, kind, duration } = problem;
  if (settled === "skipped") return "The person chose to skip this, so carry on without it.";
  if (problem.inFlight) return "This is being sent now, so do not send it again.";
  if (isUnconfirmed(problem)) return UNCONFIRMED_GUIDANCE;
  if (problem.notSent) return NOT_SENT[problem.notSent.reason];
  if (problem.selfAnswered) return "The tool gave this answer itself, so read it and decide how to go on.";
  if (problem.missingId !== undefined)
    return "The person is being asked for an ID, so wait for their answer.";
  if (outcome === "completed") return "This went through, so do not do it again.";
  if (settled && duration !== "permanent") {
    return hasCompletedWork(problem)
      ? "Call once more to finish what is left, without creating the completed work again."
      : "Nothing was changed and the way is clear, so call once more.";
  }
  if (duration === "temporary") return problem.dailyCap && !problem.retryAt ? DAILY : WAIT;
  return GUIDANCE[kind] === WAIT ? GUIDANCE.unexpected : GUIDANCE[kind];
}
