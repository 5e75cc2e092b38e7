import { toProblem } from "../read/toProblem.js";
import { nextAttemptAt } from "../recovery/retryPolicy.js";

/** Timers can fire a moment early, and nothing may be sent before `retryAt`. */
export const TIMER_MARGIN_MS = 5;

function delayFor(failureCount: number, error: unknown): number | undefined {
  const now = Date.now();
  const problem = toProblem(error, { effect: "read", now });
  const at = nextAttemptAt({ problem, error }, failureCount + 1, { retry: true }, now);
  return at && at - now;
}

/** The kit's retry policy as React Query's `retry` option. It is for queries, since it assumes a read. */
export function retry(failureCount: number, error: unknown): boolean {
  return delayFor(failureCount, error) !== undefined;
}

/** The matching `retryDelay`: full jitter, and never sooner than the service asked. */
export function retryDelay(failureCount: number, error: unknown): number {
  return (delayFor(failureCount, error) ?? 0) + TIMER_MARGIN_MS;
}
