"use client";

import { CHECKPOINT_PART, type ChatPart, type IntentCopy, isToolPart } from "../../conversation/protocol.js";
import type { Reader } from "../../read/reader.js";
import type { ChatCard } from "../buildCard.js";
import type { CardOptions } from "../createCards.js";
import { useCards } from "../useCards.js";
import { type Chat, toConversation } from "./toConversation.js";

export type ChatProblemsOptions = CardOptions;

export interface ChatProblems {
  /** The card to show in place of a message part, or `undefined` if the part did not fail. */
  of(part: ChatPart): ChatCard | undefined;
  /** The card for the chat as a whole: an HTTP error, a reply that was cut, or the model's provider. */
  chat: ChatCard | undefined;
}

export function useChatProblemsWith(
  reader: Reader,
  chat: Chat,
  options: ChatProblemsOptions = {},
): ChatProblems {
  const { messages } = chat;
  const cards = useCards(toConversation(chat), { readOnly: !chat.sendMessage, ...options, reader });

  function of(part: ChatPart): ChatCard | undefined {
    // A checkpoint stands for its call only when the call itself is not in the transcript.
    const copy = part.type === CHECKPOINT_PART ? (part as { data?: Partial<IntentCopy> }).data : undefined;
    const id = isToolPart(part) ? part.toolCallId : (copy?.toolCallId ?? copy?.intent?.id);
    if (id === undefined) return;
    return cards.findCard(
      id,
      ({ message, part: index, orphan }, alone) =>
        (alone && !copy && !orphan) || messages[message]?.parts[index] === part,
    );
  }

  return { of, chat: cards.chat };
}
