"use client";

import {
  CHECKPOINT_PART,
  type ChatPart,
  type Checkpoint,
  isToolPart,
} from "../../recovery/history/protocol.js";

import type { HistoryOptions } from "../../recovery/history/readCall.js";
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
    // A checkpoint stands for its call only when the call itself never reached the page.
    const call =
      part.type === CHECKPOINT_PART ? (part as { data?: Checkpoint }).data : isToolPart(part) && part;
    if (!call) return;
    return cards.cardOf(
      call.toolCallId,
      ({ message, part: index }, alone) =>
        (alone && call === part) || messages[message]?.parts[index] === part,
    );
  }

  return { of, chat: cards.chat };
}
