import type { AgUiMessage } from "../../conversation/thread/agUi.js";
import { randomId } from "../../recovery/keys.js";

export interface CallStart {
  toolCallId: string;
  parentMessageId?: string;
}

/**
 * AG-UI's client writes a new call over an earlier one with the same ID. This gives the earlier call and its
 * results another ID, unless the back end may only be announcing that call again.
 */
export function freeCallId(
  messages: readonly AgUiMessage[],
  { toolCallId, parentMessageId }: CallStart,
  wasAnsweredInRun: boolean,
): { messages: AgUiMessage[] } | undefined {
  const owner = messages.findLastIndex(({ toolCalls }) => toolCalls?.some(({ id }) => id === toolCallId));
  if (owner < 0) return;
  const isNewMessage = !!parentMessageId && messages.every(({ id }) => id !== parentMessageId);
  const isLaterReply = isNewMessage && owner < messages.findLastIndex(({ role }) => role === "user");
  if (!wasAnsweredInRun && !isLaterReply) return;

  const id = `call_${randomId()}`;
  function rename(message: AgUiMessage): AgUiMessage {
    const toolCalls = message.toolCalls?.map((call) => (call.id === toolCallId ? { ...call, id } : call));
    if (toolCalls) return { ...message, toolCalls };
    return message.toolCallId === toolCallId ? { ...message, toolCallId: id } : message;
  }
  return { messages: messages.map((message, index) => (index < owner ? message : rename(message))) };
}
