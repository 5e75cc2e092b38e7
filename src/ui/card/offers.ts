import { nextActions } from "../../problem/nextActions.js";
import type { ActionKind } from "../../problem/problem.js";
import { actionLabel } from "../../problem/text/actionWording.js";
import { sends } from "./actions.js";
import type { Card } from "./context.js";

/** Whether the card shows its next actions. While it retries by itself, it only offers to stop. */
export const offersActions = ({ folded, readOnly, autoRetry }: Card): boolean =>
  !folded && !readOnly && !autoRetry;

/** Whether something is under way, so that no control may be used. */
export const isOccupied = ({ isLocked, activity }: Card): boolean => isLocked || activity.busy !== undefined;

/** Whether an action has to wait for `retryAt`. */
export const isHeld = ({ problem, waiting }: Card, kind: ActionKind): boolean =>
  sends(kind) && !!problem.retryAt && waiting !== false;

/** The label of an action that a handler or a link carries out. Only the card's own `escalate` copies. */
export const handledLabel = ({ problem, t }: Card, kind: ActionKind): string =>
  kind === "escalate" ? t("action.contact") : actionLabel(kind, problem, t);

/** Whether the person is asked what happened: nobody else can check, or a check has settled nothing. */
export function asksPerson(card: Card): boolean {
  const [lead] = nextActions(card.problem);
  return offersActions(card) && lead?.kind === "check_status" && (card.checked || !card.has("check_status"));
}
