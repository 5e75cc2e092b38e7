import { OFFLINE, STOPPED } from "../problem/kinds.js";
import { MAX_ATTEMPTS, safeRepeat } from "../problem/nextActions.js";
import { timeToWait } from "../problem/outcome.js";
import type { Problem } from "../problem/problem.js";

const BASE_DELAY_MS = 1000;
/** A longer wait is the person's to decide on. With three attempts this caps the total at a minute. */
const LONGEST_WAIT_MS = 30_000;

/** React Query's way to say how many retries are wanted. It can lower the limit, never raise it. */
export function attemptsAllowed(retry: boolean | number): number {
  if (typeof retry === "boolean") return retry ? MAX_ATTEMPTS : 1;
  return Math.min(MAX_ATTEMPTS, retry + 1);
}

/**
 * The one retry policy: how long to wait after the given number of failed attempts, or `undefined` when
 * the next one must not be automatic.
 */
export function autoRetryDelay(
  problem: Problem,
  failures: number,
  maxAttempts = MAX_ATTEMPTS,
  longestWait = LONGEST_WAIT_MS,
): number | undefined {
  const { duration, readOnly, idempotent, dailyCap, code } = problem;
  if (duration !== "temporary" || !(readOnly || idempotent) || !safeRepeat(problem)) return;
  if (failures >= maxAttempts || dailyCap || code === STOPPED || code === OFFLINE) return;
  const fullJitter = Math.random() * BASE_DELAY_MS * 2 ** (failures - 1);
  const delay = Math.ceil(Math.max(fullJitter, timeToWait(problem, Date.now())));
  return delay <= longestWait ? delay : undefined;
}

/** The problem as the card shows it until the next automatic attempt has ended. */
export function whileRetrying(problem: Problem, at: number, autoRetry: Problem["autoRetry"]): Problem {
  return { ...problem, retryAt: new Date(at).toISOString(), autoRetry };
}

/** Resolves at the deadline or on abort. A timer can fire early, so the clock has the last word. */
export async function sleepUntil(deadline: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && Date.now() < deadline) {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(wake, deadline - Date.now());
      function wake(): void {
        clearTimeout(timer);
        signal.removeEventListener("abort", wake);
        resolve();
      }
      signal.addEventListener("abort", wake);
    });
  }
}
