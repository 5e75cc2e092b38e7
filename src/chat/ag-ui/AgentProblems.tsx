"use client";

import { createContext, type ReactElement, type ReactNode, useContext } from "react";
import { ProblemView } from "../../ui/ProblemView.js";
import type { ThreadProblems } from "../useThread.js";
import { type AgentProblemsOptions, useAgentProblems } from "./useAgentProblems.js";
import type { Agent } from "./useAgentState.js";

export interface AgentProblemsProps extends AgentProblemsOptions {
  agent: Agent;
  children?: ReactNode;
}

const ProblemsContext = createContext<ThreadProblems | undefined>(undefined);

/** Reads an agent's thread once for all of its cards. It is for chats, like CopilotKit's, that draw the thread. */
export function AgentProblems({ agent, children, ...options }: AgentProblemsProps): ReactElement {
  const problems = useAgentProblems(agent, options);
  return <ProblemsContext.Provider value={problems}>{children}</ProblemsContext.Provider>;
}

function useProblems(): ThreadProblems {
  const problems = useContext(ProblemsContext);
  if (!problems) throw new Error("problem-ui: put the chat inside <AgentProblems>.");
  return problems;
}

/** The card for a call that failed, and `children` for any other. */
export function ToolProblem({
  toolCallId,
  children,
}: {
  toolCallId: string;
  children?: ReactNode;
}): ReactNode {
  const card = useProblems().of(toolCallId);
  return card ? <ProblemView {...card} /> : children;
}

/** The cards that belong to no call in view: work that the guard brought back, and the run's own failure. */
export function OtherProblems(): ReactNode {
  return useProblems().others.map(({ key, card }) => <ProblemView key={key} {...card} />);
}
