"use client";

import type { CardChoice } from "../../conversation/protocol.js";
import { type AgUiMessage, fromAgUi } from "../../conversation/thread/agUi.js";
import { randomId } from "../../recovery/keys.js";
import type { CardOptions } from "../createCards.js";
import { type MissingResult, type ThreadProblems, useThread } from "../useThread.js";
import { type Agent, useAgentState } from "./useAgentState.js";

export interface AgentProblemsOptions extends CardOptions {
  /** Starts a run, where that takes more than `agent.runAgent()`, such as your tools and context. */
  run?: () => unknown;
}

const toTool = ({ callId, content }: MissingResult): AgUiMessage => ({
  id: randomId(),
  role: "tool",
  toolCallId: callId,
  content,
});

/** Gives the card, with working actions, for each failure in an AG-UI agent's thread. */
export function useAgentProblems(agent: Agent, options: AgentProblemsOptions = {}): ThreadProblems {
  const { messages, streaming, isFinished, error, isErrorReported } = useAgentState(agent);
  const { run = () => agent.runAgent() } = options;

  function ask(
    before: readonly AgUiMessage[],
    { content, metadata }: Partial<AgUiMessage>,
    problem: CardChoice,
  ): void {
    if (agent.isRunning) return;
    const message = { id: randomId(), role: "user", content, metadata: { ...(metadata as object), problem } };
    agent.setMessages([...before, message] as never);
    // The failure of a run comes back as a card.
    Promise.resolve(run()).catch(() => {});
  }

  return useThread(
    {
      id: agent.threadId,
      messages,
      read: fromAgUi,
      streaming,
      isPaused: !!isFinished,
      error,
      isErrorReported: !!isErrorReported,
      send: (content, choice, results) => ask([...messages, ...results.map(toTool)], { content }, choice),
      resend(id, choice) {
        const index = messages.findIndex((message) => message.id === id);
        ask(messages.slice(0, index), messages[index] ?? {}, choice);
      },
    },
    options,
  );
}
