"use client";

import { useAuiState } from "@assistant-ui/react";
import type { ChatCall } from "../../conversation/history.js";
import { useThreadCards } from "./ThreadProblems.js";

/** The calls that the current tool part stands for. Where calls share an ID, a runtime may keep one part for them all. */
export function usePartCalls(toolCallId: string): ChatCall[] {
  const messageId = useAuiState(({ message }) => message.id);
  const parentId = useAuiState(({ message }) => message.parentId);
  const place = useAuiState(({ message, part }) => {
    const twins = message.parts.filter((each) => each.type === "tool-call" && each.toolCallId === toolCallId);
    return twins.length > 1 ? twins.indexOf(part) : undefined;
  });
  // assistant-ui joins consecutive replies under the first one's ID, so a call may be in none by that ID.
  const calls = useThreadCards()
    .callsWith(toolCallId)
    .filter(
      (call, _, { length }) =>
        !call.orphan && (length === 1 || call.messageId === messageId || call.turn === parentId),
    );
  return place === undefined ? calls : calls.slice(place, place + 1);
}
