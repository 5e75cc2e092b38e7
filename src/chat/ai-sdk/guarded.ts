import { smallReader } from "../../read/smallReader.js";
import { canRegenerateWith, readyToContinueWith } from "./conditions.js";
import type * as full from "./index.js";
import { fetchWith } from "./problemFetch.js";
import { useChatProblemsWith } from "./useChatProblems.js";

export { problemDataSchemas, problemMetadataSchema } from "../../conversation/schemas.js";
export type {
  CardChoice,
  ChatCard,
  ChatProblems,
  ChatProblemsOptions,
  ProblemDataParts,
  ProblemMetadata,
} from "./index.js";
export { type RunTool, usePageTools } from "./usePageTools.js";

// The same as in `problem-ui/ai-sdk`, for a route with the guard, which has already read its tools' failures.

export const useChatProblems: typeof full.useChatProblems = (chat, options) =>
  useChatProblemsWith(smallReader, chat, options);

export const problemFetch: typeof full.problemFetch = (input, init) => fetchWith(smallReader, input, init);

export const canRegenerate: typeof full.canRegenerate = (messages, options) =>
  canRegenerateWith(smallReader, messages, options);

export const readyToContinue: typeof full.readyToContinue = ({ messages }) =>
  readyToContinueWith(smallReader, messages);
