import "@copilotkit/react-core/v2/styles.css";
import "problem-ui/styles.css";
import { CopilotKitProvider } from "@copilotkit/react-core/v2";
import { useStream } from "@langchain/langgraph-sdk/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Chat } from "../recipes/copilotkit/Chat.tsx";
import { Transcript } from "../recipes/langgraph/Transcript.tsx";

const search = new URLSearchParams(location.search);

function LangGraph() {
  const stream = useStream({ apiUrl: location.origin, assistantId: "agent", threadId: search.get("thread") });
  const send = (form) => void stream.submit({ messages: [{ type: "human", content: form.get("text") }] });
  return (
    <form action={send}>
      <Transcript stream={stream} />
      <input name="text" aria-label="Message" />
    </form>
  );
}

const CopilotKit = () => (
  <CopilotKitProvider runtimeUrl="/api" enableInspector={false}>
    <Chat />
  </CopilotKitProvider>
);

createRoot(document.getElementById("root")).render(
  <StrictMode>{search.has("thread") ? <LangGraph /> : <CopilotKit />}</StrictMode>,
);
