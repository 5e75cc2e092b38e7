import { useStream } from "@langchain/langgraph-sdk/react";
import { useStream as useNewerStream } from "@langchain/react";
import { Transcript } from "../recipes/langgraph/Transcript.tsx";

export { serve, serveGraph } from "./langGraphServer.js";

export function Page({ url, chatId, expose }) {
  const stream = useStream({ apiUrl: url, assistantId: "agent", threadId: chatId });
  const { messages, stop, isLoading, isThreadLoading } = stream;
  const send = (content) => stream.submit({ messages: [{ type: "human", content }] });
  expose({ stream, send, stop, messages, isBusy: isLoading || isThreadLoading });
  return <Transcript stream={stream} />;
}

/** The same page on `@langchain/react`. */
export function NewerPage({ url, chatId, expose }) {
  const stream = useNewerStream({ apiUrl: url, assistantId: "agent", threadId: chatId });
  const { messages, stop, isLoading, isThreadLoading } = stream;
  const send = (content) => stream.submit({ messages: [{ type: "human", content }] });
  expose({ stream, send, stop, messages, isBusy: isLoading || isThreadLoading });
  // This hook's own list has only the calls that have started.
  const toolCalls = messages.flatMap(({ tool_calls = [] }) =>
    tool_calls.map((call) => ({ id: call.id, call })),
  );
  return <Transcript stream={{ ...stream, toolCalls }} />;
}

/** Removes every message from the thread on the server. */
export function forget({ id, client }) {
  const messages = client.messages.map((message) => ({ type: "remove", id: message.id, content: "" }));
  return client.stream.client.threads.updateState(id, { values: { messages }, asNode: "__start__" });
}
