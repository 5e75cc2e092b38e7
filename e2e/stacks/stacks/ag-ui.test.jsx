import { HttpAgent } from "@ag-ui/client";
import { useState } from "react";
import { describeStack } from "../conformance.jsx";
import { Transcript } from "../recipes/ag-ui/Transcript.tsx";
import { serve } from "./copilotKitServer.js";

function Page({ url, chatId, stored, expose }) {
  const [agent] = useState(
    () => new HttpAgent({ url: `${url}/api/agent/default/run`, threadId: chatId, initialMessages: stored }),
  );
  expose({
    send(content) {
      agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
      return agent.runAgent();
    },
    // The runtime goes on with a run whose reader has gone, so CopilotKit's page also tells it to stop.
    stop: () => fetch(`${url}/api/agent/default/stop/${chatId}`, { method: "POST" }),
    get messages() {
      return agent.messages;
    },
    get isBusy() {
      return agent.isRunning;
    },
  });
  return <Transcript agent={agent} />;
}

describeStack({ serve, Page });
