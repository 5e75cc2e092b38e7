import type { Effect, Step } from "../problem/problem.js";

/** What the caller knows about the call that failed. */
export interface ReadContext {
  /** The HTTP method, from which `effect` takes its default. */
  method?: string;
  /** Defaults to `read` for GET, HEAD and OPTIONS, and otherwise to `write`. */
  effect?: Effect;
  /** The time of the failure in epoch milliseconds. Defaults to `Date.now()`. */
  now?: number;
  /** What failed, by the model's name for it. */
  tool?: string;
  /** What failed, by the person's name for it. */
  operation?: string;
  /** Work done before this call. It comes first in the Problem's steps. */
  steps?: readonly Step[];
  /** Withhold the text of exceptions that no reader recognises, as a server should. */
  strict?: boolean;
}
