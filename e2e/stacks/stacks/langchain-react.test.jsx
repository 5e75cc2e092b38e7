import { useStream } from "@langchain/react";
import { describeStack } from "../conformance.jsx";
import { Transcript } from "../recipes/langgraph/Transcript.tsx";
import { serveGraph } from "./langGraphDevServer.js";
import { loadAgent } from "./langGraphServer.js";

const serve = async (guarded) => serveGraph(await loadAgent(guarded));

function Page({ url, chatId, expose }) {
  const stream = useStream({ apiUrl: url, assistantId: "agent", threadId: chatId });
  const { messages, stop, isLoading, isThreadLoading } = stream;
  const send = (content) => stream.submit({ messages: [{ type: "human", content }] });
  expose({ stream, send, stop, messages, isBusy: isLoading || isThreadLoading });
  // This hook's own list has only the calls that have started.
  const toolCalls = messages.flatMap(({ tool_calls = [] }) =>
    tool_calls.map((call) => ({ id: call.id, call })),
  );
  return <Transcript stream={{ ...stream, toolCalls }} />;
}

// This hook rejoins a run by itself.
describeStack({ serve, Page, keepsThread: true, reconnects: true });
