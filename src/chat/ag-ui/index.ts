export type { ChatCard } from "../buildCard.js";
export type { ThreadProblems } from "../useThread.js";
export { AgentProblems, type AgentProblemsProps, OtherProblems, ToolProblem } from "./AgentProblems.js";
export { type AgentProblemsOptions, useAgentProblems } from "./useAgentProblems.js";
