"use client";

import type { CardChoice } from "../../conversation/protocol.js";
import { fromLangChain, type LangChainMessage } from "../../conversation/thread/langChain.js";
import { toProblem } from "../../read/toProblem.js";
import { randomId } from "../../recovery/keys.js";
import type { CardOptions } from "../createCards.js";
import { type MissingResult, type ThreadProblems, useThread } from "../useThread.js";
import type { Stream } from "./stream.js";
import { useIsPaused } from "./useIsPaused.js";
import { useIsSending } from "./useIsSending.js";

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
  const { messages, error } = stream;
  const streaming = useIsSending(stream) || stream.isLoading;
  const isPaused = useIsPaused(stream, streaming);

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
      streaming,
      isPaused,
      error,
      isErrorReported: !!error && isFromGraph(error),
      send: (content, choice, results) => submit([...results.map(toTool), toHuman({ content }, choice)]),
      // The graph replaces a message that has the same ID.
      resend: (id, choice) => submit([toHuman(messages.find((each) => each.id === id) ?? {}, choice)]),
    },
    { readOnly: !stream.submit, ...options },
  );
}
