import { useStream } from "@langchain/langgraph-sdk/react";
import { Transcript } from "../recipes/langgraph/Transcript.tsx";

export { serve, serveGraph } from "./langGraphServer.js";

export function Page({ url, chatId, expose }) {
  const stream = useStream({ apiUrl: url, assistantId: "agent", threadId: chatId });
  const { messages, stop, isLoading, isThreadLoading } = stream;
  const send = (content) => stream.submit({ messages: [{ type: "human", content }] });
  expose({ stream, send, stop, messages, isBusy: isLoading || isThreadLoading });
  return <Transcript stream={stream} />;
}
