import { OFFLINE, STOPPED } from "../problem/kinds.js";
import { MAX_ATTEMPTS, safeRepeat } from "../problem/nextActions.js";
import { timeToWait } from "../problem/outcome.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { Problem } from "../problem/problem.js";
import type { Failure } from "./judge.js";

const BASE_DELAY_MS = 1000;
/** A longer wait is the person's to decide on. With three attempts this caps the total at a minute. */
const LONGEST_WAIT_MS = 30_000;

/** React Query's way to ask for retries. It can lower the limit and lengthen the wait, never the reverse. */
export interface RetryPolicy {
  retry?: boolean | number | ((failureCount: number, error: Error) => boolean);
  retryDelay?: number | ((failureCount: number, error: Error) => number);
  longestWait?: number;
}

export function attemptsAllowed({ retry }: RetryPolicy): number {
  return typeof retry === "number" ? Math.min(MAX_ATTEMPTS, retry + 1) : retry ? MAX_ATTEMPTS : 1;
}

/** When to make the next attempt after this many have failed, or `undefined` if it must not be automatic. */
export function nextAttemptAt(
  { problem, error: cause }: Failure,
  failures: number,
  policy: RetryPolicy,
  now: number,
): number | undefined {
  const { duration, readOnly, idempotent, dailyCap, code } = problem;
  const { retry, retryDelay, longestWait = LONGEST_WAIT_MS } = policy;
  if (duration !== "temporary" || !(readOnly || idempotent) || !safeRepeat(problem)) return;
  if (failures >= attemptsAllowed(policy) || dailyCap || code === STOPPED || code === OFFLINE) return;

  const error = new ProblemError(problem, { cause });
  if (typeof retry === "function" && !retry(failures - 1, error)) return;
  const wanted = typeof retryDelay === "function" ? retryDelay(failures - 1, error) : retryDelay;
  const fullJitter = Math.random() * BASE_DELAY_MS * 2 ** (failures - 1);
  const asked = timeToWait(problem, now);
  return asked > longestWait ? undefined : now + Math.ceil(Math.max(wanted ?? fullJitter, asked));
}

/** Renews the credentials that a request made at `sentAt` was refused with. */
export type Renew = (sentAt: number) => Promise<unknown>;

/** Renews them if that is all that stands between a failure and a safe repeat, and says whether it did. */
export async function renewed(problem: Problem, renew: Renew | undefined, sentAt: number): Promise<boolean> {
  if (!renew || problem.kind !== "unauthenticated" || problem.status === 403) return false;
  if (!safeRepeat({ ...problem, duration: "unknown" })) return false;
  return renew(sentAt).then(
    () => true,
    () => false,
  );
}

/** The promise's value, or `undefined` as soon as the signal aborts. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const abort = () => resolve(undefined);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Resolves at the deadline or on abort. A timer can fire early, so the clock has the last word. */
export async function sleepUntil(deadline: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && Date.now() < deadline) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const sleep = new Promise((wake) => {
      timer = setTimeout(wake, deadline - Date.now());
    });
    await unlessAborted(sleep, signal);
    clearTimeout(timer);
  }
}
