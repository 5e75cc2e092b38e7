"use client";

import { useEffect, useMemo, useRef, useState } from "react";
import type { Problem } from "../problem/problem.js";
import { toProblem } from "../read/toProblem.js";
import type { Call } from "../recovery/history/calls.js";
import type { History } from "../recovery/history/foldHistory.js";
import type { ChatMessage } from "../recovery/history/protocol.js";
import type { HistoryOptions } from "../recovery/history/readCall.js";
import { useSettings } from "../ui/ProblemProvider.js";
import { actionLabel } from "../ui/text/actionWording.js";
import { buildCards, buildChatCard, type ChatCard } from "./buildCards.js";
import type { SendChoice } from "./choiceHandlers.js";
import { createHistoryReader } from "./createHistoryReader.js";

/** What a chat framework has to provide. Its functions may change on every render. */
export interface Conversation {
  id?: string;
  messages: readonly ChatMessage[];
  streaming: boolean;
  /** The failure of the last request, as it was thrown. */
  error: unknown;
  /** Sends a user message. `interrupted` are the calls that never got a result. */
  send: (...message: [...Parameters<SendChoice>, interrupted: Call[]]) => void;
  /** Answers the last user message again, dropping any reply to it. */
  regenerate: () => void;
}

export interface Cards {
  /** Tool call IDs can repeat, so `isWanted` picks among the calls that share one. */
  cardOf(toolCallId: string, isWanted: (call: Call, alone: boolean) => boolean): ChatCard | undefined;
  chat: ChatCard | undefined;
}

/**
 * A chat route answers before it runs any tool, and each tool that it then runs has its own card. But
 * where that answer was lost on the way, the tools may have run unseen.
 */
function readChatError(error: unknown, unanswered: boolean, { rules }: HistoryOptions): Problem {
  const problem = toProblem(error, { effect: "read", rules });
  const lost = problem.kind === "timeout" || problem.kind === "network" || problem.status === 502;
  return unanswered && lost ? toProblem(error, { effect: "write", rules }) : problem;
}

function groupById({ calls }: History): Map<string, Call[]> {
  const groups = new Map<string, Call[]>();
  for (const call of calls) groups.get(call.id)?.push(call) ?? groups.set(call.id, [call]);
  return groups;
}

/** The cards of a conversation. They keep their identity while only text is streaming. */
export function useCards(conversation: Conversation, options: HistoryOptions): Cards {
  const { id, messages, streaming, error } = conversation;
  const { t } = useSettings();
  const [readHistory] = useState(createHistoryReader);
  const history = readHistory(messages, streaming, options);

  const [streamedIn, setStreamedIn] = useState<{ id: string | undefined }>();
  const hasStreamed = !!streamedIn && streamedIn.id === id;
  if (streaming && !hasStreamed) setStreamedIn({ id });

  const latest = useRef(conversation);
  useEffect(() => {
    latest.current = conversation;
  });

  const unanswered = messages.at(-1)?.role === "user";
  // biome-ignore lint/correctness/useExhaustiveDependencies: an error is read once, so that its deadline stays put
  const thrown = useMemo(() => (error ? readChatError(error, unanswered, options) : undefined), [error]);

  return useMemo(() => {
    const interrupted = history.calls.filter(({ interruption }) => interruption);
    const send: SendChoice = (text, choice) => {
      if (!latest.current.streaming) latest.current.send(text, choice, interrupted);
    };
    const setting = { streaming, live: hasStreamed || !!thrown, send, t };
    const cards = buildCards(history, setting);
    const calls = groupById(history);

    const failure = streaming ? undefined : (history.error ?? thrown);
    function carryOn(shown: Problem): void {
      // Regenerating drops the reply, and with it the results of any tool that it ran.
      const ranTools = history.calls.some(({ turn, status }) => turn === history.turn && status !== "idle");
      if (ranTools) send(actionLabel("resume", shown, t), { action: "resume" });
      else latest.current.regenerate();
    }

    return {
      cardOf(toolCallId, isWanted) {
        const call = calls
          .get(toolCallId)
          ?.findLast((candidate, _, { length }) => isWanted(candidate, length === 1));
        return call && cards.get(call)?.();
      },
      chat: failure && buildChatCard(failure, history, setting, carryOn),
    };
  }, [history, streaming, hasStreamed, thrown, t]);
}
