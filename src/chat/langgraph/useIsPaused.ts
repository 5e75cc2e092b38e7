"use client";

import { useEffect, useState } from "react";
import type { LangChainMessage } from "../../conversation/thread/langChain.js";
import { dig } from "../../read/values.js";
import type { Client, Stream } from "./stream.js";

/** A reply that was stopped has no card until the server has answered, or this long has passed. */
const LONGEST_WAIT_MS = 2000;

/** Servers list runs in either order, so the latest has to be found among them all. */
const EVERY_RUN = { limit: 1000, select: ["status", "created_at"] };

/** Whether the thread's latest run came to an end by itself, at this message. */
async function endedAt({ runs, threads }: Client, threadId: string, messageId: string): Promise<boolean> {
  const list = await runs.list(threadId, EVERY_RUN as never);
  const [latest] = list.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  if (latest?.status !== "success") return false;
  const { values } = await threads.getState(threadId);
  return (values as { messages: LangChainMessage[] }).messages.at(-1)?.id === messageId;
}

/**
 * Whether a run that is not streaming waits at an interrupt or a static breakpoint. A thread looks the same at a
 * breakpoint as after a Stop in mid-write, so only the record of its runs can tell them apart.
 */
export function useIsPaused(stream: Stream, streaming: boolean): boolean {
  const { messages, interrupt, error, client } = stream;
  const last = messages.at(-1);
  // The SDK calls any unfinished run a breakpoint, but has this list only if the server sent it.
  const wasTold =
    Array.isArray(dig(stream.values, "__interrupt__")) ||
    (!!interrupt && dig(interrupt, "when") !== "breakpoint");
  const isAnswered = last?.type === "ai" && !last.tool_calls?.length;
  const lastId = streaming || error || wasTold || isAnswered ? undefined : last?.id;
  const threadId =
    lastId &&
    (stream.threadId ??
      dig(stream.getMessagesMetadata?.(messages[0] as never), "firstSeenState.checkpoint.thread_id"));

  const [stoppedAt, setStoppedAt] = useState<string>();
  useEffect(() => {
    if (!client || !lastId || typeof threadId !== "string") return;
    let isCurrent = true;
    function settle(isPaused: boolean): void {
      clearTimeout(timer);
      if (isCurrent) setStoppedAt(isPaused ? undefined : lastId);
    }
    const timer = setTimeout(settle, LONGEST_WAIT_MS, false);
    endedAt(client, threadId, lastId).then(settle, () => settle(false));
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [client, threadId, lastId]);

  return wasTold || (!!client && !!threadId && stoppedAt !== lastId);
}
