import type { ActionKind, Duration, Outcome, Problem, ProblemKind, Recovery } from "./problem.js";

interface KindDefaults {
  recovery: Recovery;
  duration: Duration;
  /** The action that removes the cause, where one can. */
  remedy?: ActionKind;
}

const lasting = (recovery: Recovery, remedy?: ActionKind): KindDefaults => ({
  recovery,
  duration: "permanent",
  remedy,
});
const passing: KindDefaults = { recovery: "retry_later", duration: "temporary" };

/** Each kind's defaults. Evidence from the source can overrule `recovery` and `duration`. */
export const KINDS: Record<ProblemKind, KindDefaults> = {
  invalid_input: lasting("correct_input", "edit_input"),
  too_large: lasting("correct_input", "edit_input"),
  malformed_call: lasting("correct_input"),
  not_found: lasting("correct_input", "edit_input"),
  unsupported: lasting("correct_input", "edit_input"),
  conflict: lasting("prerequisite", "do_prerequisite"),
  prerequisite: lasting("prerequisite", "do_prerequisite"),
  unauthenticated: lasting("permission", "sign_in"),
  forbidden: lasting("permission", "request_access"),
  restricted: lasting("permission"),
  bad_credentials: lasting("permission", "fix_account"),
  out_of_credit: lasting("human_decision", "fix_account"),
  needs_decision: lasting("human_decision", "choose"),
  rate_limited: passing,
  busy: passing,
  unavailable: passing,
  timeout: passing,
  network: passing,
  unexpected: { recovery: "human_decision", duration: "unknown" },
};

/** The `code` of a call that the person stopped. */
export const STOPPED = "client_stopped";

/** The `code` of an abort that may have been a Stop or a client's own timeout. */
export const INTERRUPTED = "client_aborted";

/** The `code` of a call that the guard refused because the task's budget was spent. */
export const BUDGET_SPENT = "budget_spent";

/** The `code` of a side effect that did not start, because its record could not be saved first. */
export const NOT_SAVED = "client_not_saved";

/** The `code` of a write that paused because the ID of a completed step is not known. */
export const ID_MISSING = "client_id_missing";

/** The `code` of a call that was held back because the device is offline. */
export const OFFLINE = "client_offline";

/** The `code` of work that never failed, and is shown only so that nobody does it again. */
export const ALREADY_DONE = "client_already_done";

/** A failure that began on our side, so that there is no response to read. */
export function clientProblem(kind: ProblemKind, code?: string, outcome: Outcome = "not_started"): Problem {
  const { recovery, duration } = KINDS[kind];
  return { type: "about:blank", kind, ...(code && { code }), recovery, duration, outcome };
}
