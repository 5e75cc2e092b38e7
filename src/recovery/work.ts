import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import type { Intent } from "./intent.js";
import type { Failure } from "./judge.js";
import type { Ledger } from "./Ledger.js";
import type { RunContext, WriteOptions } from "./options.js";
import type { Renew, RetryPolicy } from "./retryPolicy.js";

/** Everything that the runner needs from an adapter. */
export interface Work<Input = unknown, Result = unknown> extends WriteOptions<Input>, RetryPolicy {
  ledger: Ledger;
  /** With no `effect`, any failure has an unknown outcome. */
  context: ReadContext;
  execute: (input: Input, context: RunContext) => Result | PromiseLike<Result>;
  /** Stop. */
  signal: AbortSignal;
  /** Aborted while nobody is there to watch an automatic retry. */
  watching?: () => AbortSignal;
  isOnline?: () => boolean;
  renew?: Renew;
  /** Set for a model's tool, whose returned errors are answers. */
  isTool?: boolean;
  /** Whether an error is a framework's way of pausing the function, which it will later run again. */
  isPause?: (error: unknown) => boolean;
  /** Hears of each failed attempt, and may add to its Problem. */
  onFailure?: (failure: Failure) => Problem;
  /** Hears that a function which ignored Stop has succeeded after all. */
  onLateSuccess?: (intentId: string, value: Result) => void;
}

export const current = ({ ledger }: Pick<Work, "ledger">, id: string): Intent =>
  ledger.intents.get(id) as Intent;
