import type { Call } from "../../recovery/history/calls.js";
import { type ChatMessage, isToolPart } from "../../recovery/history/protocol.js";
import type { Conversation } from "../useCards.js";

/** The members of `useChat`'s result that are used here. */
export interface Chat {
  id?: string;
  messages: readonly ChatMessage[];
  status: string;
  error?: unknown;
  sendMessage(message: never): unknown;
  setMessages(update: never): unknown;
  regenerate(): unknown;
}

/** A route without the guard rejects a call that has no result, so each is given its Problem as one. */
function withResults(messages: readonly ChatMessage[], interrupted: Call[]): ChatMessage[] {
  return messages.map((message, index) => {
    const calls = interrupted.filter((call) => call.message === index);
    if (calls.length === 0) return message;
    const parts = message.parts.map((part, position) => {
      const call = isToolPart(part) && calls.find((call) => call.part === position);
      if (!call) return part;
      const { output: _progress, preliminary: _unfinished, ...rest } = part;
      return { ...rest, state: "output-error", errorText: JSON.stringify(call.interruption) };
    });
    return { ...message, parts };
  });
}

export function conversationOf(chat: Chat): Conversation {
  const { id, messages, status, error } = chat;
  return {
    id,
    messages,
    error,
    streaming: status === "submitted" || status === "streaming",
    regenerate: () => chat.regenerate(),
    send(text, choice, interrupted) {
      const unguarded = interrupted.filter(({ guarded }) => !guarded);
      if (unguarded.length > 0) chat.setMessages(withResults(messages, unguarded) as never);
      chat.sendMessage({ text, metadata: { problem: choice } } as never);
    },
  };
}
