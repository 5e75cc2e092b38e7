"use client";

import { type ToolCallMessagePartComponent, useAuiState } from "@assistant-ui/react";
import { ProblemView } from "../../ui/ProblemView.js";
import { useThreadCards } from "./ThreadProblems.js";

/** Wraps a tool's own component, so that a failed call shows its card and never a tick. */
export function withProblemCard(Tool: ToolCallMessagePartComponent): ToolCallMessagePartComponent {
  return function ToolOrProblem(props) {
    const messageId = useAuiState(({ message }) => message.id);
    const parentId = useAuiState(({ message }) => message.parentId);
    const { callsWith, cardOf } = useThreadCards();
    // assistant-ui joins consecutive replies under the first one's ID, so a call may be in none by that ID.
    const calls = callsWith(props.toolCallId).filter(
      (call, _, { length }) =>
        !call.orphan && (length === 1 || call.messageId === messageId || call.turn === parentId),
    );
    // It draws one part for all the calls that share an ID: the first call of the last reply that has one.
    const drawn = calls.find(({ message }) => message === calls.at(-1)?.message);
    return (
      <>
        {!cardOf(drawn) && <Tool {...props} />}
        {calls.map((call) => {
          const card = cardOf(call);
          return card && <ProblemView key={`${call.message} ${call.part}`} {...card} />;
        })}
      </>
    );
  };
}

/** A tool fallback that shows the card for a failed call, and nothing for any other. */
export const ProblemToolFallback: ToolCallMessagePartComponent = withProblemCard(() => null);
