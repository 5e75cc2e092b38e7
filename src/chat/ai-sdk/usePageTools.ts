"use client";

import { useInsertionEffect, useRef, useState } from "react";
import type { HistoryOptions } from "../../conversation/readCall.js";
import { fullReader } from "../../read/reader.js";
import { createHistoryReader } from "../createHistoryReader.js";
import { createPageGuard, type PageTool, type PageToolCall } from "../pageTools/createPageGuard.js";
import { type Chat, messagesNow } from "./toConversation.js";

/** For `onToolCall`: runs a tool that the page answers, unless that could repeat a write, and adds its output. */
export type RunTool = <Input>(toolCall: PageToolCall<Input>, execute: PageTool<Input>) => void;

/** Guards the tools that the page answers, by the same rules as the server's. */
export function usePageTools(chat: Chat, options: HistoryOptions = {}): RunTool {
  const [guard] = useState(createPageGuard);
  const [read] = useState(createHistoryReader);
  const latest = useRef({ chat, options });
  useInsertionEffect(() => {
    latest.current = { chat, options };
  });

  return (toolCall, execute) => {
    const { chat, options } = latest.current;
    const { toolCallId, toolName: tool } = toolCall;
    const readHistory = () => read(messagesNow(chat), true, { ...options, reader: fullReader });
    const answer = (output: unknown) => chat.addToolOutput?.({ tool, toolCallId, output } as never);
    // The SDK takes no output while `onToolCall` is being awaited, so this gives nothing to await.
    guard(toolCall, execute, { id: chat.id, readHistory, rules: options.rules, answer }).catch(console.error);
  };
}
