"use client";

import type { CardChoice } from "../../conversation/protocol.js";
import { fromLangChain, type LangChainMessage } from "../../conversation/thread/langChain.js";
import { toProblem } from "../../read/toProblem.js";
import { randomId } from "../../recovery/keys.js";
import type { CardOptions } from "../createCards.js";
import { type MissingResult, type ThreadProblems, useThread } from "../useThread.js";

/** The members of `useStream`'s result that are used here. */
export interface Stream {
  messages: readonly LangChainMessage[];
  isLoading: boolean;
  error?: unknown;
  interrupt?: unknown;
  /** A stream without it is read-only. */
  submit?(values: never, options?: never): unknown;
}

const toHuman = (
  { id = randomId(), content, additional_kwargs }: LangChainMessage,
  problem: CardChoice,
): LangChainMessage => ({
  id,
  type: "human",
  content,
  additional_kwargs: { ...(additional_kwargs as object), problem },
});

const toTool = ({ callId, tool, content }: MissingResult) => ({
  id: randomId(),
  type: "tool",
  status: "error",
  tool_call_id: callId,
  name: tool,
  content,
});

/** The SDK gives a graph's own error and a failed request in the same place. */
function isFromGraph(error: unknown): boolean {
  const hasReply = "status" in Object(error) || String(error).startsWith("Error: Failed to stream");
  return !hasReply && toProblem(error).kind !== "network";
}

/** Gives the card, with working actions, for each failure in a LangGraph `useStream` thread. */
export function useStreamProblems(stream: Stream, options: CardOptions = {}): ThreadProblems {
  const { messages, isLoading, error, interrupt } = stream;

  function submit(added: LangChainMessage[]): void {
    const kept = messages.filter(({ id }) => added.every((message) => message.id !== id));
    // The choice must be in view even if its request is lost.
    const optimisticValues = { messages: [...kept, ...added] };
    stream.submit?.({ messages: added } as never, { optimisticValues } as never);
  }

  return useThread(
    {
      messages,
      read: fromLangChain,
      streaming: isLoading,
      // The SDK calls any unfinished run a breakpoint, even one that was stopped in mid-write.
      isPaused: !!interrupt && (interrupt as { when?: string }).when !== "breakpoint",
      error,
      isErrorReported: !!error && isFromGraph(error),
      send: (content, choice, results) => submit([...results.map(toTool), toHuman({ content }, choice)]),
      // The graph replaces a message that has the same ID.
      resend: (id, choice) => submit([toHuman(messages.find((each) => each.id === id) ?? {}, choice)]),
    },
    { readOnly: !stream.submit, ...options },
  );
}
