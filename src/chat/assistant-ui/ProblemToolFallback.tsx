"use client";

import { type ToolCallMessagePartComponent, useAuiState } from "@assistant-ui/react";
import { ProblemView } from "../../ui/ProblemView.js";
import { useThreadCards } from "./ThreadProblems.js";

/** Wraps a tool's own component, so that a failed call shows its card and never a tick. */
export function withProblemCard(Tool: ToolCallMessagePartComponent): ToolCallMessagePartComponent {
  return function ToolOrProblem(props) {
    const messageId = useAuiState(({ message }) => message.id);
    const cards = useThreadCards();
    // assistant-ui joins consecutive replies under the first one's ID, so a call may be in none by that ID.
    const card = cards.findCard(props.toolCallId, (call, alone) => alone || call.messageId === messageId);
    return card ? <ProblemView {...card} /> : <Tool {...props} />;
  };
}

/** A tool fallback that shows the card for a failed call, and nothing for any other. */
export const ProblemToolFallback: ToolCallMessagePartComponent = withProblemCard(() => null);
