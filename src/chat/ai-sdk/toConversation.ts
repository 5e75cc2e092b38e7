import type { ChatCall } from "../../conversation/history.js";
import { type ChatMessage, isToolPart } from "../../conversation/protocol.js";
import type { Conversation } from "../createCards.js";

/** The members of `useChat`'s result that are used here. */
export interface Chat {
  id?: string;
  messages: readonly ChatMessage[];
  status?: string;
  error?: unknown;
  /** A chat without it is read-only. */
  sendMessage?(message: never): unknown;
  setMessages?(update: never): unknown;
  addToolOutput?(output: never): unknown;
}

/** A route without the guard rejects a call that has no result, so each is given its Problem as one. */
function withResults(messages: readonly ChatMessage[], interrupted: ChatCall[]): ChatMessage[] {
  return messages.map((message, index) => {
    const calls = interrupted.filter((call) => call.message === index);
    if (calls.length === 0) return message;
    const parts = message.parts.map((part, position) => {
      const call = isToolPart(part) && calls.find((call) => call.part === position);
      if (!call) return part;
      const { output: _progress, preliminary: _unfinished, ...rest } = part;
      return { ...rest, state: "output-error", errorText: JSON.stringify(call.problem) };
    });
    return { ...message, parts };
  });
}

/** The hook's only way to the messages as they are now. */
export function messagesNow(chat: Chat): readonly ChatMessage[] {
  let now = chat.messages;
  chat.setMessages?.(((current: ChatMessage[]) => (now = current)) as never);
  return now;
}

export function toConversation(chat: Chat): Conversation {
  const { id, messages, status, error } = chat;
  return {
    id,
    messages,
    messagesNow: () => messagesNow(chat),
    error,
    streaming: status === "submitted" || status === "streaming",
    // It goes under a new ID, because a route that has stored the message may refuse to store it twice.
    resend(index, choice) {
      const { parts, metadata } = messages[index] as ChatMessage;
      chat.setMessages?.(messages.slice(0, index) as never);
      chat.sendMessage?.({ parts, metadata: { ...(metadata as object), problem: choice } } as never);
    },
    send(text, choice, interrupted) {
      const unguarded = interrupted.filter(({ guarded }) => !guarded);
      if (unguarded.length > 0) chat.setMessages?.(withResults(messages, unguarded) as never);
      chat.sendMessage?.({ text, metadata: { problem: choice } } as never);
    },
  };
}
