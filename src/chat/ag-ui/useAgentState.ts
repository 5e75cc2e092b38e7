"use client";

import { useEffect, useState } from "react";
import type { AgUiMessage } from "../../conversation/thread/agUi.js";
import { type CallStart, freeCallId } from "./freeCallId.js";

/** The members of an AG-UI agent that are used here. */
export interface Agent {
  threadId: string;
  messages: readonly AgUiMessage[];
  isRunning: boolean;
  subscribe(subscriber: never): { unsubscribe(): void };
  setMessages(messages: never): void;
  runAgent(): unknown;
}

export interface AgentState {
  messages: readonly AgUiMessage[];
  streaming: boolean;
  /** The last run said that it had finished, so a call without a result is the page's to answer. */
  isFinished?: boolean;
  error?: unknown;
  isErrorReported?: boolean;
}

/** CopilotKit's runtime reports under this code that the agent behind it went silent. */
const CUT = "INCOMPLETE_STREAM";

// The agent changes its list of messages in place.
const snapshot = (agent: Agent): AgentState => ({
  messages: [...agent.messages],
  streaming: agent.isRunning,
});

/** The agent's messages, and how its last run stands. */
export function useAgentState(agent: Agent): AgentState {
  const [state, setState] = useState(() => snapshot(agent));

  useEffect(() => {
    let run: Partial<AgentState> = {};
    let { threadId } = agent;
    function update(changes: Partial<AgentState> = {}): void {
      run = threadId === agent.threadId ? { ...run, ...changes } : changes;
      ({ threadId } = agent);
      setState({ ...snapshot(agent), ...run });
    }
    const answered = new Set<string>();
    function begin(): void {
      answered.clear();
      update({ isFinished: false, error: undefined, isErrorReported: false });
    }
    const subscriber = {
      onToolCallStartEvent: ({ event, messages }: { event: CallStart; messages: readonly AgUiMessage[] }) =>
        freeCallId(messages, event, answered.delete(event.toolCallId)),
      onToolCallResultEvent: ({ event }: { event: CallStart }) => void answered.add(event.toolCallId),
      onMessagesChanged: () => update(),
      onRunInitialized: begin,
      // A stored thread is played back as several runs over one connection.
      onRunStartedEvent: begin,
      onRunFinishedEvent: ({ outcome }: { outcome?: string }) =>
        update({ isFinished: outcome !== "cancelled" }),
      onRunErrorEvent({ event }: { event: { code?: string; message: string } }) {
        if (event.code === CUT) update({ error: new TypeError("network error") });
        // The agent reports the person's own Stop as an error too.
        else if (event.code !== "abort") update({ error: event, isErrorReported: true });
      },
      onRunFailed: ({ error }: { error: Error }) =>
        update(run.error || error.name === "AbortError" ? {} : { error }),
      onRunFinalized: () => update(),
    };
    update();
    return agent.subscribe(subscriber as never).unsubscribe;
  }, [agent]);

  return state;
}
