/** What went wrong, in a closed vocabulary that picks the default wording and actions. */
export type ProblemKind =
  | "invalid_input"
  | "too_large"
  | "malformed_call"
  | "not_found"
  | "unsupported"
  | "conflict"
  | "prerequisite"
  | "unauthenticated"
  | "forbidden"
  | "restricted"
  | "bad_credentials"
  | "out_of_credit"
  | "needs_decision"
  | "rate_limited"
  | "busy"
  | "unavailable"
  | "timeout"
  | "network"
  | "unexpected";

/** What has to happen before the call can succeed. */
export type Recovery = "correct_input" | "retry_later" | "prerequisite" | "permission" | "human_decision";

/** `permanent` means that the same call, with nothing changed, fails again. */
export type Duration = "temporary" | "permanent" | "unknown";

/** What became of the call's side effects. */
export type Outcome = "not_started" | "partial" | "unknown" | "completed";

/** What a call does to the world. Repeating a `read` or an `idempotent` call is harmless. */
export type Effect = "read" | "idempotent" | "write";

export type ActionKind =
  | "retry"
  | "resume"
  | "check_status"
  | "edit_input"
  | "sign_in"
  | "request_access"
  | "fix_account"
  | "do_prerequisite"
  | "choose"
  | "repeat"
  | "amend"
  | "start_new"
  | "skip"
  | "escalate";

/** Something the person can do next. */
export interface Action {
  kind: ActionKind;
  /** A page where it can be done. */
  href?: string;
}

/** One side effect of a call, or one row of a batch. */
export interface Step {
  label?: string;
  status: "completed" | "failed" | "unknown" | "not_started";
  /** What the step created. */
  id?: string;
  href?: string;
  detail?: string;
}

/** One value that was turned down. */
export interface FieldError {
  /** A JSON Pointer into the input, such as `/items/0/qty`. */
  pointer?: string;
  detail?: string;
  code?: string;
  expected?: string;
  allowed?: string[];
}

export interface Choice {
  value: string;
  label?: string;
}

/** One value of a call's input, redacted. */
export interface InputValue {
  /** A JSON Pointer into the input. */
  pointer: string;
  /** Absent when the value was removed, or is not for showing. */
  value?: string;
  /** In a change, what the earlier call had. */
  was?: string;
}

/** Why a call was kept back, and the earlier work that it met. */
export interface NotSent {
  /**
   * - `waiting`: something else has to happen first.
   * - `repeat`: an equal call has already finished, and only the person can ask for another.
   * - `earlier`: an equal call answered the same request, and its result stands for this one.
   * - `changed`: it may be earlier work with changes, or it may be new.
   */
  reason: "waiting" | "repeat" | "earlier" | "changed";
  /** What the earlier call did, or may have done. */
  earlier?: Step[];
  changes?: InputValue[];
  /** The earlier call can be finished with this one's input. */
  amendable?: true;
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** An RFC 9457 problem, typed and sanitised. It is plain JSON, and hosts store it. */
export interface Problem {
  type: string;
  /** Present only when the source wrote something useful, like `detail`. */
  title?: string;
  detail?: string;
  status?: number;
  instance?: string;

  kind: ProblemKind;
  /** The source's own code, such as `insufficient_quota`. */
  code?: string;
  /** What failed, by the model's name for it. */
  tool?: string;
  /** What failed, by the person's name for it: "Send invoice". */
  operation?: string;
  recovery: Recovery;
  duration: Duration;
  outcome: Outcome;
  /** The caller declared that repeating is harmless. Never taken from a response. */
  idempotent?: true;
  /** The call was a read, so its completed steps changed nothing. */
  readOnly?: true;
  /** The caller declared what the call does, so `outcome` speaks for all of it and not for one request. */
  effectDeclared?: true;
  /** The first few values of the input, so that a person can tell one call from another. */
  inputSummary?: InputValue[];

  /** An ISO instant before which nothing is sent. */
  retryAt?: string;
  /** The limit is a daily one, so an early retry is pointless even with no `retryAt`. */
  dailyCap?: true;
  attempts?: number;
  /** Present while another attempt is on its way without the person's help. It starts at `retryAt`. */
  autoRetry?: { state: "waiting" | "offline" | "paused"; maxAttempts: number };
  /** Another attempt is being made now, so `outcome` speaks only for those before it. */
  inFlight?: true;
  /** Present when the kit kept this call back. */
  notSent?: NotSent;
  /** The index of a completed step whose ID is not known, though a later step may need it. */
  missingId?: number;
  /** A tool returned this error as its value. It says nothing of side effects, and raises no doubt. */
  selfAnswered?: true;

  steps?: Step[];
  /** Steps that are not listed may still be left to do. */
  moreSteps?: true;
  errors?: FieldError[];
  /** Permissions that the caller lacks. */
  scopes?: string[];
  choices?: Choice[];
  /** What must be done first. */
  prerequisite?: { tool?: string; label?: string };
  /** Actions that the source named. `nextActions` decides whether they are offered. */
  actions?: Action[];
  /** What support looks up: a request, trace or occurrence ID. */
  reference?: string;
  /** A problem document's own extension members, kept for the model. */
  extensions?: Record<string, Json>;

  /** The last answer that `settle` applied. */
  settled?: "fixed" | "completed" | "not_started" | "skipped";
  /** A size limit was hit, so something is left out. */
  truncated?: true;
}
