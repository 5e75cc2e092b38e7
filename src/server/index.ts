export type { ToolFailure } from "../recovery/history/protocol.js";
export type { StatusQuery } from "../recovery/options.js";
export type { StepContext, StepRunner } from "../recovery/steps.js";
export { createGuard, type Guard, type GuardedTools, guardTools } from "./guard/createGuard.js";
export type { GuardOptions, ToolPolicy } from "./guard/options.js";
export { problemInstructions } from "./instructions.js";
export { isToolFailure } from "./isToolFailure.js";
export {
  guardMcpTool,
  type McpErrorResult,
  type McpToolOptions,
  mcpErrorResult,
} from "./mcp/guardMcpTool.js";
export { trustMcpHints } from "./mcp/trustMcpHints.js";
export { type ProblemResponseOptions, problemResponse } from "./problemResponse.js";
export type { OnError } from "./report.js";
export { stepsOf } from "./stepsOf.js";
export { type SchemaIssue, validationProblem } from "./validationProblem.js";
