import type { LangChainMessage } from "../../conversation/thread/langChain.js";

/** The members of the SDK's client that are used here. */
export interface Client {
  runs: { list(threadId: string, options: never): Promise<{ status: string; created_at: string }[]> };
  threads: { getState(threadId: string): Promise<{ values: unknown }> };
}

/** The members of `useStream`'s result that are used here. */
export interface Stream {
  messages: readonly LangChainMessage[];
  isLoading: boolean;
  error?: unknown;
  interrupt?: unknown;
  values?: unknown;
  client?: Client;
  /** `@langchain/react` has this, and the SDK's own hook has the next. */
  threadId?: string | null;
  getMessagesMetadata?(message: never): unknown;
  /** A stream without it is read-only. */
  submit?(values: never, options?: never): unknown;
}
