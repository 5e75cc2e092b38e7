import { useStream } from "@langchain/langgraph-sdk/react";
import { describeStack } from "../conformance.jsx";
import { Transcript } from "../recipes/langgraph/Transcript.tsx";
import { serve } from "./langGraphServer.js";

function Page({ url, chatId, expose }) {
  const stream = useStream({ apiUrl: url, assistantId: "agent", threadId: chatId });
  const { messages, stop, isLoading, isThreadLoading } = stream;
  const send = (content) => stream.submit({ messages: [{ type: "human", content }] });
  expose({ send, stop, messages, isBusy: isLoading || isThreadLoading });
  return <Transcript stream={stream} />;
}

describeStack({ serve, Page });
