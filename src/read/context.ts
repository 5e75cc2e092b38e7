import type { CallerMember } from "../problem/owners.js";
import type { Effect, Problem, Step } from "../problem/problem.js";

/** What a rule is shown. Nothing here is redacted yet. */
export interface RuleInput {
  /** The HTTP status, where there is one. */
  status?: number;
  /** The failure's own code. A result that looks like a success has none. */
  code?: string;
  /** The parsed body or batch row, or else the value that was thrown or returned. */
  body: unknown;
}

/**
 * Teaches the reader an API's own codes or body shape. What a rule returns outranks all other evidence and
 * marks the input as a failure, so return nothing for input that is not yours. Return `"success"` for a
 * reply, a result or a row that only looks like a failure.
 */
export type Rule = (input: RuleInput) => Partial<Omit<Problem, CallerMember>> | "success" | undefined;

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
  /** The host's own rules. The first one that answers is used. */
  rules?: readonly Rule[];
  /** The signal of the person's Stop. An abort that did not come from it is a client's own timeout. */
  signal?: AbortSignal;
  /** Withhold the text of exceptions that no reader recognises, as a server should. */
  strict?: boolean;
}

/** The effect that was declared, outright or through the method. */
export function declaredEffect({ effect, method }: ReadContext = {}): Effect | undefined {
  if (effect || !method) return effect;
  return /^(?:GET|HEAD|OPTIONS)$/i.test(method) ? "read" : "write";
}
