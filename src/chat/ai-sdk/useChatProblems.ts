"use client";

import type { Call } from "../../recovery/history/calls.js";
import {
  CHECKPOINT_PART,
  type ChatMessage,
  type ChatPart,
  type Checkpoint,
  isToolPart,
} from "../../recovery/history/protocol.js";
import type { HistoryOptions } from "../../recovery/history/readMessage.js";
import type { ChatCard } from "../buildCards.js";
import { useCards } from "../useCards.js";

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

export type ChatProblemsOptions = HistoryOptions;

export interface ChatProblems {
  /** The card to show in place of a message part, or `undefined` if the part did not fail. */
  of(part: ChatPart): ChatCard | undefined;
  /** The card for the chat as a whole: an HTTP error, a broken stream, or the model's provider. */
  chat: ChatCard | undefined;
}

/** A route without the guard rejects a call that has no result, so each is given its Problem as one. */
function withResults(messages: readonly ChatMessage[], interrupted: Call[]): ChatMessage[] {
  return messages.map((message, index) => {
    const calls = interrupted.filter((call) => call.message === index);
    if (calls.length === 0) return message;
    const parts = message.parts.map((part) => {
      const call = isToolPart(part) && calls.find(({ id }) => id === part.toolCallId);
      if (!call) return part;
      const { output: _progress, preliminary: _unfinished, ...rest } = part;
      return { ...rest, state: "output-error", errorText: JSON.stringify(call.interruption) };
    });
    return { ...message, parts };
  });
}

/** Gives the card, with working actions, for each failure in a `useChat` conversation. */
export function useChatProblems(chat: Chat, options: ChatProblemsOptions = {}): ChatProblems {
  const { id, messages, status, error } = chat;
  const cards = useCards(
    {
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
    },
    options,
  );

  function of(part: ChatPart): ChatCard | undefined {
    const holdsPart = (index: number) => !!messages[index]?.parts.includes(part);
    if (isToolPart(part)) return cards.cardOf(part.toolCallId, holdsPart);
    if (part.type !== CHECKPOINT_PART) return;

    // A checkpoint shows the card only when the call itself never reached the page.
    const { toolCallId, recheck } = (part as ChatPart & { data: Checkpoint }).data;
    const card = recheck ? undefined : cards.cardOf(toolCallId, holdsPart);
    const siblings = card && messages.findLast(({ parts }) => parts.includes(part))?.parts;
    return siblings?.some((other) => isToolPart(other) && other.toolCallId === toolCallId) ? undefined : card;
  }

  return { of, chat: cards.chat };
}
