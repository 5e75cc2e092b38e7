import type { ChatMessage } from "../../conversation/protocol.js";
import type { HistoryOptions } from "../../conversation/readCall.js";
import { fullReader } from "../../read/reader.js";
import { canRegenerateWith, readyToContinueWith } from "./conditions.js";
import { fetchWith } from "./problemFetch.js";
import type { Chat } from "./toConversation.js";
import { type ChatProblems, type ChatProblemsOptions, useChatProblemsWith } from "./useChatProblems.js";

export type { CardChoice } from "../../conversation/protocol.js";
export {
  type ProblemDataParts,
  type ProblemMetadata,
  problemDataSchemas,
  problemMetadataSchema,
} from "../../conversation/schemas.js";
export type { ChatCard } from "../buildCard.js";
export { type RunTool, usePageTools } from "./usePageTools.js";
export type { ChatProblems, ChatProblemsOptions };

/** Gives the card, with working actions, for each failure in a `useChat` conversation. */
export function useChatProblems(chat: Chat, options?: ChatProblemsOptions): ChatProblems {
  return useChatProblemsWith(fullReader, chat, options);
}

/** `fetch` for a chat transport. The AI SDK drops a failed response's headers, `Retry-After` among them. */
export function problemFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  return fetchWith(fullReader, input, init);
}

/** Whether the last reply made no write. Without the guard, `regenerate()` would have the model do it again. */
export function canRegenerate(messages: readonly ChatMessage[], options?: HistoryOptions): boolean {
  return canRegenerateWith(fullReader, messages, options);
}

/**
 * For `sendAutomaticallyWhen`. It sends the page's tool results and approvals as the SDK's own conditions
 * do, but after a failure it waits for the person.
 */
export function readyToContinue({ messages }: { messages: readonly ChatMessage[] }): boolean {
  return readyToContinueWith(fullReader, messages);
}
