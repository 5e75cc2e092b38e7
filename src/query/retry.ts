import { toProblem } from "../read/toProblem.js";
import { autoRetryDelay } from "../recovery/retryPolicy.js";

/** Timers can fire a moment early, and nothing may be sent before `retryAt`. */
export const TIMER_MARGIN_MS = 5;

const delayFor = (failureCount: number, error: unknown): number | undefined =>
  autoRetryDelay(toProblem(error, { effect: "read" }), failureCount + 1);

/** The kit's retry policy as React Query's `retry` option. It is for queries, since it assumes a read. */
export function retry(failureCount: number, error: unknown): boolean {
  return delayFor(failureCount, error) !== undefined;
}

/** The matching `retryDelay`: full jitter, and never sooner than the service asked. */
export function retryDelay(failureCount: number, error: unknown): number {
  return (delayFor(failureCount, error) ?? 0) + TIMER_MARGIN_MS;
}
