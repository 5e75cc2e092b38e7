import { safeRepeat } from "../nextActions.js";
import { isUnconfirmed } from "../outcome.js";
import type { Problem } from "../problem.js";
import type { MessageKey } from "./messages.js";
import type { Translator } from "./translator.js";

/** Beyond this, a date and time say more than a number that barely moves. */
export const LONG_WAIT_SECONDS = 3600;

/** The sentence that counts down to `retryAt`, if anything can be done then. */
export function pickWaitKey(problem: Problem): MessageKey | undefined {
  if (problem.inFlight) return;
  const next = isUnconfirmed(problem) ? "check_status" : safeRepeat(problem);
  return next && `wait.${next}`;
}

/** Never zero, because a wait that is still shown is not over. */
export const secondsUntil = (instant: string): number =>
  Math.max(1, Math.ceil((Date.parse(instant) - Date.now()) / 1000));

/** "in 28 seconds", or "after 14:05" for a long wait and for text that will not tick. */
export function whenText(until: string, t: Translator, isFixedTime = false): string {
  const seconds = secondsUntil(until);
  const isLong = seconds > LONG_WAIT_SECONDS;
  return isLong || isFixedTime ? t("wait.after", { time: t.time(until, isLong) }) : t.relative(seconds);
}
