"use client";

import type { CardChoice } from "../../conversation/protocol.js";
import { randomId } from "../../recovery/keys.js";
import type { CardOptions } from "../createCards.js";
import { type MissingResult, type ThreadProblems, useThread } from "../useThread.js";
import { fromTanStack, type TanStackMessage } from "./fromTanStack.js";

/** The members of `useChat`'s result that are used here. */
export interface Chat {
  messages: readonly TanStackMessage[];
  isLoading: boolean;
  error?: unknown;
  interrupts?: readonly unknown[];
  /** A chat without it is read-only. */
  append?(message: never): unknown;
  setMessages?(messages: never): unknown;
}

/** The server would otherwise run a call that has no result. */
function withResults(message: TanStackMessage, results: MissingResult[]): TanStackMessage {
  const added = results
    .filter(({ callId }) => message.parts.some(({ id }) => id === callId))
    .map(({ callId, content }) => ({ type: "tool-result", toolCallId: callId, state: "complete", content }));
  return added.length > 0 ? { ...message, parts: [...message.parts, ...added] } : message;
}

/** Gives the card, with working actions, for each failure in a TanStack AI `useChat` conversation. */
export function useChatProblems(chat: Chat, options: CardOptions = {}): ThreadProblems {
  const { messages, isLoading, error, interrupts = [] } = chat;

  function ask(
    before: TanStackMessage[],
    { parts, metadata }: Partial<TanStackMessage>,
    problem: CardChoice,
  ): void {
    chat.setMessages?.(before as never);
    chat.append?.({
      id: randomId(),
      role: "user",
      parts,
      metadata: { ...(metadata as object), problem },
    } as never);
  }

  return useThread(
    {
      messages,
      read: fromTanStack,
      streaming: isLoading,
      isPaused: interrupts.length > 0,
      error,
      isErrorReported: "code" in Object(error) || "rawEvent" in Object(error),
      send(content, choice, results) {
        const answered = messages.map((message) => withResults(message, results));
        ask(answered, { parts: [{ type: "text", content }] }, choice);
      },
      resend(id, choice) {
        const index = messages.findIndex((message) => message.id === id);
        ask(messages.slice(0, index), messages[index] ?? {}, choice);
      },
    },
    { readOnly: !chat.append, ...options },
  );
}
