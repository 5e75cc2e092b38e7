export { isToolFailure } from "../conversation/isToolFailure.js";
export type { CardChoice, ChatMessage, Checkpoint, ToolFailure } from "../conversation/protocol.js";
export {
  type ProblemDataParts,
  type ProblemMetadata,
  problemDataSchemas,
  problemMetadataSchema,
} from "../conversation/schemas.js";
export type { ChatState, Journal } from "../recovery/Ledger.js";
export { defaultJournal, type JournalOptions, memoryJournal } from "../recovery/memoryJournal.js";
export type { StatusQuery, StepContext, StepRunner } from "../recovery/options.js";
export {
  createGuard,
  type Guard,
  type GuardedTools,
  type GuardOptions,
  guardTools,
} from "./aiSdk/createGuard.js";
export { type ChatGuard, createChatGuard } from "./guard/createChatGuard.js";
export type { ChatGuardOptions, ToolPolicy } from "./guard/options.js";
export { problemInstructions } from "./instructions.js";
export { postgresJournal } from "./journals/postgresJournal.js";
export { redisJournal } from "./journals/redisJournal.js";
export {
  guardMcpTool,
  type McpErrorResult,
  type McpToolOptions,
  mcpErrorResult,
} from "./mcp/guardMcpTool.js";
export { trustMcpHints } from "./mcp/trustMcpHints.js";
export { type ProblemResponseOptions, problemResponse } from "./problemResponse.js";
export type { OnError } from "./report.js";
export { type AgUiOptions, guardAgUi } from "./stacks/guardAgUi.js";
export { guardUiStream, type UiStreamOptions } from "./stacks/guardUiStream.js";
export type { Run } from "./stacks/run.js";
export { stepsOf } from "./stepsOf.js";
export { type SchemaIssue, validationProblem } from "./validationProblem.js";
