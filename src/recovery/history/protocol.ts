import type { ActionKind, Effect, Problem } from "../../problem/problem.js";
import type { Settlement } from "../../problem/settle.js";
import type { Intent } from "../intent.js";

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

export const toolNameOf = (part: ToolPart): string => part.toolName ?? part.type.slice("tool-".length);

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

/** A write's progress. It survives Stop and a dropped connection, which its result does not. */
export interface Checkpoint {
  toolCallId: string;
  tool: string;
  facts: ToolFacts;
  intent: Intent;
  /** It brings an earlier message's call up to date, after a status check. */
  recheck?: true;
  /** The call is running with an earlier call's input, not its own. */
  refused?: true;
}

/** A failure of the chat itself. The stream's own error is not stored with the messages. */
export const ERROR_PART = "data-problem";

/** What a guarded tool returns in place of its result. */
export interface ToolFailure {
  problem: Problem;
  /** What a partly successful call did get. */
  result?: unknown;
  /** The guard did not run this call, and `problem` is that of an earlier one. */
  refused?: true;
}

/** What the person chose on a card, as a user message's `metadata.problem`. */
export interface CardChoice {
  /** Absent when the card is about the chat as a whole. */
  toolCallId?: string;
  /** The message that holds the call, since some providers use the same IDs in each reply. */
  messageId?: string;
  action: ActionKind | "settle";
  settlement?: Settlement;
  choice?: string;
}
