import { useStream } from "@langchain/react";
import { describeStack } from "../conformance.jsx";
import { Transcript } from "../recipes/langgraph/Transcript.tsx";
import { serve } from "./langGraphServer.js";

function Page({ url, chatId, expose }) {
  const stream = useStream({ apiUrl: url, assistantId: "agent", threadId: chatId });
  const { messages, stop, isLoading, isThreadLoading } = stream;
  const send = (content) => stream.submit({ messages: [{ type: "human", content }] });
  expose({ send, stop, messages, isBusy: isLoading || isThreadLoading });
  // This hook's own list has only the calls that have started.
  const toolCalls = messages.flatMap(({ tool_calls = [] }) =>
    tool_calls.map((call) => ({ id: call.id, call })),
  );
  return <Transcript stream={{ ...stream, toolCalls }} />;
}

// This hook rejoins a run by itself, and the embedded server's newer protocol gives a run's error no message.
describeStack({ serve, Page, keepsThread: true, reconnects: true, losesRunErrors: true });
