"use client";

import { useInsertionEffect, useRef, useState } from "react";
import type { ChatMessage } from "../../conversation/protocol.js";
import type { HistoryOptions } from "../../conversation/readCall.js";
import { readMessage } from "../../conversation/readMessage.js";
import { replay } from "../../conversation/replay.js";
import { fullReader } from "../../read/reader.js";
import { createPageGuard, type PageTool, type PageToolCall } from "../createPageGuard.js";
import type { Chat } from "./toConversation.js";

/** For `onToolCall`: runs a tool that the page answers, unless that could repeat a write, and adds its output. */
export type RunTool = <Input>(toolCall: PageToolCall<Input>, execute: PageTool<Input>) => void;

/** Guards the tools that the page answers, by the same rules as the server's. */
export function usePageTools(chat: Chat, options: HistoryOptions = {}): RunTool {
  const [guard] = useState(createPageGuard);
  const latest = useRef({ chat, options });
  useInsertionEffect(() => {
    latest.current = { chat, options };
  });

  return (toolCall, execute) => {
    const { chat, options } = latest.current;
    const { toolCallId, toolName: tool } = toolCall;
    function readHistory() {
      let now: readonly ChatMessage[] = [];
      // A render can lag behind the stream, and this is the hook's only way to the messages as they are.
      chat.setMessages?.(((current: ChatMessage[]) => (now = current)) as never);
      const entries = now.map((message, index) =>
        readMessage(message, index, { ...options, reader: fullReader }),
      );
      return replay(entries, true);
    }
    const answer = (output: unknown) => chat.addToolOutput?.({ tool, toolCallId, output } as never);
    // The SDK takes no output while `onToolCall` is being awaited, so this gives nothing to await.
    guard(toolCall, execute, readHistory, options, answer).catch(console.error);
  };
}
