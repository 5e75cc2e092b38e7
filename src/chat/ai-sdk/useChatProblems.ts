"use client";

import {
  CHECKPOINT_PART,
  type ChatPart,
  type Checkpoint,
  isToolPart,
} from "../../recovery/history/protocol.js";
import type { HistoryOptions } from "../../recovery/history/readMessage.js";
import type { ChatCard } from "../buildCards.js";
import { useCards } from "../useCards.js";
import { type Chat, conversationOf } from "./conversationOf.js";

export type ChatProblemsOptions = HistoryOptions;

export interface ChatProblems {
  /** The card to show in place of a message part, or `undefined` if the part did not fail. */
  of(part: ChatPart): ChatCard | undefined;
  /** The card for the chat as a whole: an HTTP error, a broken stream, or the model's provider. */
  chat: ChatCard | undefined;
}

/** Gives the card, with working actions, for each failure in a `useChat` conversation. */
export function useChatProblems(chat: Chat, options: ChatProblemsOptions = {}): ChatProblems {
  const { messages } = chat;
  const cards = useCards(conversationOf(chat), options);

  function of(part: ChatPart): ChatCard | undefined {
    const holdsPart = (index: number) => !!messages[index]?.parts.includes(part);
    if (isToolPart(part)) return cards.cardOf(part.toolCallId, holdsPart);
    if (part.type !== CHECKPOINT_PART) return;

    // A checkpoint shows the card only when the call itself never reached the page.
    const { toolCallId, recheck } = (part as ChatPart & { data: Checkpoint }).data;
    const card = recheck ? undefined : cards.cardOf(toolCallId, holdsPart);
    const siblings = card && messages.findLast((_, index) => holdsPart(index))?.parts;
    return siblings?.some((other) => isToolPart(other) && other.toolCallId === toolCallId) ? undefined : card;
  }

  return { of, chat: cards.chat };
}
