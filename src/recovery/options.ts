import type { Problem } from "../problem/problem.js";
import type { StatusAnswer } from "../problem/settle.js";
import type { ReadContext } from "../read/context.js";
import type { Intent } from "./intent.js";
import type { Failure } from "./judge.js";

/** Which side effect a status check is about. */
export interface StatusQuery<Input> {
  input: Input;
  /** The key that the step, or the only request, was given. */
  idempotencyKey: string;
  /** Absent when the function has no steps. */
  step?: { key: string; label: string };
}

/** What a host can tell us about one of its writes, in the hooks and in the guard alike. */
export interface WriteOptions<Input> {
  /** What the person calls it: "Send invoice". */
  operation?: string;
  /** The labels of all the steps, so that the card can name those still to come. */
  plan?: readonly string[] | ((input: Input) => readonly string[]);
  /** Finds out whether a write with an unknown outcome went through. Without it the person is asked. */
  checkStatus?: (query: StatusQuery<Input>) => StatusAnswer | PromiseLike<StatusAnswer>;
  /** What makes an input this piece of work, such as its order number. Steps are never shared between two. */
  identity?: (input: Input) => unknown;
  /** Cuts a batch down to what is left, given its rows as `problem.steps`. Without it, it is never sent again. */
  remaining?: (input: Input, problem: Problem) => Input;
}

export interface AttemptPolicy {
  /** With no `effect`, any failure has an unknown outcome. */
  context: ReadContext;
  /** Only reads and idempotent writes are ever retried without the person. */
  maxAttempts: number;
  longestWait?: number;
  isOnline?: () => boolean;
  /** Renews the credentials that a request made at `sentAt` was refused with. */
  refreshAuth?: (sentAt: number) => Promise<unknown>;
  /** Hears of each failed attempt, and may add to its Problem. */
  onFailure?: (failure: Failure) => Problem;
}

export interface RecoveryOptions<Input> extends WriteOptions<Input>, AttemptPolicy {
  /** Called with each change. A side effect waits for its promise, and does not start if that rejects. */
  onChange?: (state: RecoveryState<Input>) => unknown;
}

export interface RecoveryState<Input> {
  intent?: Intent;
  /** Boxed, because `undefined` is a valid input and a restored intent may have none. */
  input?: { value: Input };
  /** What to show. It stays as it was while the next attempt runs. */
  problem?: Problem;
}
