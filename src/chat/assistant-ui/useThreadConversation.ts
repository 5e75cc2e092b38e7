"use client";

import { useAui, useAuiState } from "@assistant-ui/react";
import { useMemo } from "react";
import { type Chat, toConversation } from "../ai-sdk/toConversation.js";
import type { Conversation } from "../createCards.js";
import { toChatMessage } from "./toChatMessage.js";

/** The AI SDK runtime's own chat, which still has the metadata and the error that its adapter cuts down. */
function chatIn(extras: unknown): Chat | undefined {
  const chat = (extras as { chat?: Chat } | undefined)?.chat;
  return typeof chat?.sendMessage === "function" ? chat : undefined;
}

/** The current thread, whichever runtime is behind it. */
export function useThreadConversation(): Conversation {
  const aui = useAui();
  // Older versions give a scope's methods only when it is called.
  if (!("append" in aui.thread)) throw new Error("problem-ui: the cards need assistant-ui 0.15.1 or later.");
  const chat = useAuiState(({ thread }) => chatIn(thread.extras));
  const threadMessages = useAuiState(({ thread }) => thread.messages);
  const streaming = useAuiState(({ thread }) => thread.isRunning);
  const messages = useMemo(() => (chat ? [] : threadMessages.map(toChatMessage)), [chat, threadMessages]);
  if (chat) return { ...toConversation(chat), streaming };

  const last = threadMessages.at(-1);
  const failed = last?.status?.type === "incomplete" && last.status.reason === "error" && last.status;
  return {
    id: threadMessages[0]?.id,
    messages,
    streaming,
    error: failed ? (failed.error ?? failed) : undefined,
    send: (text, choice) =>
      aui.thread().append({
        role: "user",
        content: [{ type: "text", text }],
        metadata: { custom: { problem: choice } },
      }),
    resend: () =>
      aui.thread().startRun({ parentId: threadMessages.findLast(({ role }) => role === "user")?.id ?? null }),
  };
}
