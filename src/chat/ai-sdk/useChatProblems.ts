"use client";

import { useInsertionEffect, useRef, useState } from "react";
import {
  CHECKPOINT_PART,
  type ChatMessage,
  type ChatPart,
  type IntentCopy,
  isToolPart,
} from "../../conversation/protocol.js";
import { readMessage } from "../../conversation/readMessage.js";
import { replay } from "../../conversation/replay.js";
import type { ChatCard } from "../buildCard.js";
import type { CardOptions } from "../createCards.js";
import { createPageGuard, type PageTool, type PageToolCall } from "../createPageGuard.js";
import { useCards } from "../useCards.js";
import { type Chat, conversationOf } from "./conversationOf.js";

export type ChatProblemsOptions = CardOptions;

export interface ChatProblems {
  /** The card to show in place of a message part, or `undefined` if the part did not fail. */
  of(part: ChatPart): ChatCard | undefined;
  /** The card for the chat as a whole: an HTTP error, a reply that was cut, or the model's provider. */
  chat: ChatCard | undefined;
  /** For `onToolCall`: runs a tool that the page answers, unless that could repeat a write, and adds its output. */
  runTool<Input>(toolCall: PageToolCall<Input>, execute: PageTool<Input>): void;
}

/** Gives the card, with working actions, for each failure in a `useChat` conversation. */
export function useChatProblems(chat: Chat, options: ChatProblemsOptions = {}): ChatProblems {
  const { messages } = chat;
  const cards = useCards(conversationOf(chat), { readOnly: !chat.sendMessage, ...options });

  function of(part: ChatPart): ChatCard | undefined {
    // A checkpoint stands for its call only when the call itself is not in the transcript.
    const copy = part.type === CHECKPOINT_PART ? (part as { data?: Partial<IntentCopy> }).data : undefined;
    const id = isToolPart(part) ? part.toolCallId : (copy?.toolCallId ?? copy?.intent?.id);
    if (id === undefined) return;
    return cards.cardOf(
      id,
      ({ message, part: index, orphan }, alone) =>
        (alone && !copy && !orphan) || messages[message]?.parts[index] === part,
    );
  }

  const [guard] = useState(createPageGuard);
  const latest = useRef({ chat, options });
  useInsertionEffect(() => {
    latest.current = { chat, options };
  });

  function runTool<Input>(toolCall: PageToolCall<Input>, execute: PageTool<Input>): void {
    const { chat, options } = latest.current;
    const { toolCallId, toolName: tool } = toolCall;
    function read() {
      let now: readonly ChatMessage[] = [];
      // A render can lag behind the stream, and this is the hook's only way to the messages as they are.
      chat.setMessages?.(((current: ChatMessage[]) => (now = current)) as never);
      return replay(
        now.map((message, index) => readMessage(message, index, options)),
        true,
      );
    }
    // The SDK takes no output while `onToolCall` is being awaited, so this gives nothing to await.
    guard(toolCall, execute, read, options, (output) =>
      chat.addToolOutput?.({ tool, toolCallId, output } as never),
    ).catch(console.error);
  }

  return { of, chat: cards.chat, runTool };
}
