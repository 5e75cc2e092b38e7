import type { Effect, Problem } from "../problem/problem.js";
import type { Choice } from "../recovery/choose.js";
import type { Intent, StepRecord } from "../recovery/intent.js";

// Everything here travels inside UI messages, which hosts store.

/** The AI SDK's UI message, by shape. */
export interface ChatMessage {
  id?: string;
  role: string;
  metadata?: unknown;
  parts: readonly ChatPart[];
}

export interface ChatPart {
  type: string;
}

export interface ToolPart extends ChatPart {
  toolCallId: string;
  toolName?: string;
  title?: string;
  state: string;
  input?: unknown;
  output?: unknown;
  errorText?: string;
  preliminary?: boolean;
  approval?: { approved?: boolean };
  providerExecuted?: boolean;
  toolMetadata?: { problem?: ToolFacts };
}

export const isToolPart = (part: ChatPart): part is ToolPart =>
  part.type === "dynamic-tool" || part.type.startsWith("tool-");

export const readToolName = (part: ToolPart): string => part.toolName ?? part.type.slice("tool-".length);

/** What the guard tells the page about a tool, as `toolMetadata.problem`. */
export interface ToolFacts {
  effect?: Effect;
  operation?: string;
  /** The tool has a `checkStatus`. */
  checkable?: boolean;
  /** The tool can send only what a partly done batch left over. */
  narrowable?: boolean;
  /** The tool has no `execute`: the page or the provider answers it. */
  external?: boolean;
}

export const CHECKPOINT_PART = "data-problem-checkpoint";

/** A redacted copy of an intent. It survives Stop and a dropped connection, which a result does not. */
export interface IntentCopy {
  intent: Intent;
  tool?: string;
  facts: ToolFacts;
  /** The call that it belongs to. Without one, it brings an earlier copy up to date. */
  toolCallId?: string;
  /** The message that holds that call, where it is an earlier one. */
  messageId?: string;
  /** That call was not sent. */
  refused?: true;
  /** Its call has left the transcript, so this stands in for it. */
  returned?: true;
}

/** One step of a running intent. A copy with a later revision includes it. */
export interface StepCopy {
  intentId: string;
  revision: number;
  at: number;
  step: StepRecord;
}

/** What the guard says of a reply as a whole. */
export interface Reply {
  /** `open` becomes `whole` at its end. `begun` is all that a route says if it does not watch its stream. */
  state: "begun" | "open" | "whole";
  /** The route has a tool that is not a read. */
  writes: boolean;
  /** The guard got the choice that this reply answers. */
  heard?: true;
  /** What the model was told beside the person's message, so that later prompts can say the same. */
  told?: string[];
}

export type Checkpoint = IntentCopy | StepCopy | { reply: Reply };

/** A failure of the chat itself. The stream's own error is not stored with the messages. */
export const ERROR_PART = "data-problem";

/** What a guarded tool returns in place of its result. */
export interface ToolFailure {
  problem: Problem;
  /** What a partly successful call did get. */
  result?: unknown;
  /** This call was not sent, and `problem` is that of the equal call before it. */
  refused?: true;
  /** From a tool that the page answers, which has no checkpoints. */
  intent?: Intent;
  /** From such a tool too: the earlier work that a question is about. */
  rival?: Intent;
}

/**
 * Writes that the page has seen. Those that the transcript no longer shows travel as the newest
 * message's `metadata.problem.absent`.
 */
export interface Testimony {
  intents: Intent[];
  /** Finished writes from before the transcript's start. They answered no request that can come again. */
  trimmed?: Intent[];
  /** The user messages whose replies may have changed things unseen. */
  cut: { id: string; choice?: CardChoice }[];
  /** Those with no reply because the route turned their request down. */
  turnedDown?: string[];
}

/** What the person chose on a card, as a user message's `metadata.problem`. */
export interface CardChoice extends Choice {
  /** Absent when the card is about the chat as a whole. */
  toolCallId?: string;
  /** The message that holds the call, since some providers use the same IDs in each reply. */
  messageId?: string;
  /** The guard's intent, and the revision that the card showed. The choice applies to no other. */
  intentId?: string;
  revision?: number;
  /** For `choose`, the `value` that was picked. */
  choice?: string;
  /** This message is that one sent again, after a request that ran nothing. */
  replaces?: string;
}
