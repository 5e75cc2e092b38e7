"use client";

import type { ToolCallMessagePartComponent } from "@assistant-ui/react";
import { ProblemView } from "../../ui/ProblemView.js";
import { useThreadCards } from "./ThreadProblems.js";
import { usePartCalls } from "./usePartCalls.js";

/** Wraps a tool's own component, so that a failed call shows its card and never a tick. */
export function withProblemCard(Tool: ToolCallMessagePartComponent): ToolCallMessagePartComponent {
  return function ToolOrProblem(props) {
    const { cardFor } = useThreadCards();
    const calls = usePartCalls(props.toolCallId);
    // A part that stands for several calls has the props of the first one in the last reply.
    const drawn = calls.find(({ message }) => message === calls.at(-1)?.message);
    return (
      <>
        {!cardFor(drawn) && <Tool {...props} />}
        {calls.map((call) => {
          const card = cardFor(call);
          return card && <ProblemView key={`${call.message} ${call.part}`} {...card} />;
        })}
      </>
    );
  };
}

/** A tool fallback that shows the card for a failed call, and nothing for any other. */
export const ProblemToolFallback: ToolCallMessagePartComponent = withProblemCard(() => null);
