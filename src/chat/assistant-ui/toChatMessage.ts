import type { ThreadMessage, ToolCallMessagePart } from "@assistant-ui/react";
import type { ChatMessage, ChatPart, ToolPart } from "../../conversation/protocol.js";

function readToolResult(
  { result, isError, approval }: ToolCallMessagePart,
  needsAction: boolean,
): Partial<ToolPart> {
  if (approval?.approved === false) return { state: "output-denied" };
  if (result === undefined) return { state: needsAction ? "approval-requested" : "input-available" };
  return isError ? { state: "output-error", output: result } : { state: "output-available", output: result };
}

// The history reader skips a message that it has seen, so each one is converted once.
const converted = new WeakMap<ThreadMessage, ChatMessage>();

/** A message of any assistant-ui runtime, in the shape that the history reader takes. */
export function toChatMessage(message: ThreadMessage): ChatMessage {
  const known = converted.get(message);
  if (known) return known;
  const needsAction = message.status?.type === "requires-action";
  const parts = message.content.map((part): ChatPart => {
    if (part.type === "data") return { ...part, type: `data-${part.name}` };
    if (part.type !== "tool-call") return part;
    const { toolCallId, toolName, args } = part;
    const tool = {
      type: "dynamic-tool",
      toolCallId,
      toolName,
      input: args,
      ...readToolResult(part, needsAction),
    };
    return tool;
  });
  const chatMessage = { id: message.id, role: message.role, metadata: message.metadata.custom, parts };
  converted.set(message, chatMessage);
  return chatMessage;
}
