import type { Action, ActionKind, Problem } from "./problem.js";
import type { Settlement } from "./settle.js";

/** The action that the person took. */
export interface TakenAction extends Action {
  /** For `choose`, the `value` that was picked. */
  choice?: string;
}

/**
 * Carries out an action. The card stays busy until its promise settles. `check_status`, and any action
 * that removes the cause, may resolve with a `Settlement`, which the card then applies.
 */
export type ActionHandler = (problem: Problem, action: TakenAction) => unknown;

/** What the card's buttons do. An action with no handler and no link is shown as advice. */
export interface ProblemHandlers extends Partial<Record<ActionKind, ActionHandler>> {
  /** Told when the person says what happened, or that the cause is fixed. */
  settle?: (problem: Problem, event: Settlement) => unknown;
  /** Cancels the automatic retry that `problem.autoRetry` describes. */
  stop?: () => unknown;
}
