import type { ChatMessage, Checkpoint, ToolFacts } from "../../conversation/protocol.js";
import type { Effect } from "../../problem/problem.js";
import type { ReadContext } from "../../read/context.js";
import type { Journal } from "../../recovery/Ledger.js";
import type { WriteOptions } from "../../recovery/options.js";
import { compact } from "../../recovery/toView.js";
import type { OnError } from "../report.js";
import { type AnySchema, parseWith } from "../schemas.js";

/** What the guard should know about one tool. */
export interface ToolPolicy<Input = unknown> extends WriteOptions<Input> {
  /** A `write` promises one request, or a `step` around each side effect. */
  effect?: Effect;
  /** Automatic retries: on for a `read`, by choice for an `idempotent` tool, and never for a `write`. */
  retry?: boolean | number;
}

/** What an adapter adds to that. */
export interface GuardedTool extends ToolPolicy {
  /** Passes a stored input through the tool's schema, and rejects if it does not fit. */
  parse?: (input: unknown) => unknown;
  /** The page or the provider answers it. */
  external?: boolean;
}

/** What every adapter asks of its host. */
export interface ChatOptions extends Pick<ReadContext, "rules"> {
  /** Unique to this conversation, and one that you have checked this person may use. */
  chatId: string;
  /** Where writes are remembered. Defaults to this process's memory. */
  journal?: Journal;
  /** The whole conversation, with the person's newest message last. */
  messages: readonly ChatMessage[];
  /** Defaults to `console.error`. */
  onError?: OnError;
  /** For each message from the person. Defaults to 20 calls and 5 failures. */
  budget?: { calls?: number; failures?: number };
}

export interface ChatGuardOptions extends ChatOptions {
  tools: Record<string, GuardedTool>;
  /** Adds a `data-problem-checkpoint` part to the reply, or replaces the one with this `id`. */
  checkpoint(id: string, data: Checkpoint): void;
}

export function describeTool(
  declared: Effect | ToolPolicy | undefined,
  schema: unknown,
  external?: boolean,
): GuardedTool {
  return {
    ...(typeof declared === "object" ? declared : { effect: declared }),
    parse: (input) => parseWith((schema ?? {}) as AnySchema, input),
    ...(external && { external }),
  };
}

export function factsAbout({
  effect,
  operation,
  checkStatus,
  remaining,
  external,
}: GuardedTool = {}): ToolFacts {
  return compact({
    effect,
    operation,
    checkable: checkStatus && true,
    narrowable: remaining && true,
    external,
  });
}

export function requireChatId({ chatId }: Pick<ChatOptions, "chatId">): void {
  if (typeof chatId === "string" && chatId) return;
  throw new TypeError(
    "problem-ui: the guard needs a chatId, under which it remembers this conversation's writes. " +
      'Pass the ID that useChat sends, joined to the signed-in person\'s: { chatId: user.id + ":" + id }.',
  );
}
