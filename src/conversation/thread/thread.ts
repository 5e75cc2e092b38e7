import type { Problem } from "../../problem/problem.js";
import type { Checkpoint, ToolFacts, ToolFailure } from "../protocol.js";

// A thread is the flat list of messages that most agent frameworks keep. It has no place for parts of our
// own, so what the guard has to say rides in the metadata of the framework's messages.

/** What the guard adds to a message or a call, as `problem` in its metadata. Hosts store it. */
export interface Stamp {
  /** Counts up within a request. Of two checkpoints with one key, the later stands. */
  serial: number;
  checkpoints?: Record<string, Checkpoint>;
  /** What the tools that are being called do. */
  tools?: Record<string, ToolFacts>;
  /** By call. Each call's result holds only the model's version. */
  failures?: Record<string, ToolFailure>;
  /** The failure of the reply itself. */
  error?: Problem;
}

export interface ThreadCall {
  id: string;
  tool: string;
  /** An object, or its JSON. */
  input: unknown;
  stamp?: Stamp;
}

/** A framework's message, cut down to what recovery needs. */
export type ThreadMessage =
  | { role: "user"; id: string; choice?: unknown }
  | { role: "assistant"; id: string; calls: ThreadCall[]; hasText: boolean; stamp?: Stamp }
  | { role: "tool"; callId: string; content: string; failed: boolean; declined?: boolean; stamp?: Stamp };

/** Our member of a message's metadata. */
export const ourMember = (metadata: unknown): unknown => (metadata as { problem?: unknown } | null)?.problem;

export function stampIn(metadata: unknown): Stamp | undefined {
  const stamp = ourMember(metadata) as Stamp | undefined;
  return typeof stamp?.serial === "number" ? stamp : undefined;
}

/** The text of a message whose content is a string or a list of parts. */
export function contentText(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.map((part) => (part?.type === "text" ? (part.text ?? part.content) : "")).join("");
}
