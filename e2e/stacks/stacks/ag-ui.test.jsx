import { HttpAgent } from "@ag-ui/client";
import { useState } from "react";
import { expect, test } from "vitest";
import { describeStack, model, startChat } from "../conformance.jsx";
import { Transcript } from "../recipes/ag-ui/Transcript.tsx";
import { serve } from "./copilotKitServer.js";

function Page({ url, chatId, stored, expose }) {
  const [agent] = useState(
    () => new HttpAgent({ url: `${url}/api/agent/default/run`, threadId: chatId, initialMessages: stored }),
  );
  expose({
    agent,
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

test.each([true, false])("a call that the page answers waits with no card (guarded: %s)", async (guarded) => {
  const { client, page, idle } = await startChat({ serve, Page }, { guarded });
  const tools = [{ name: "confirm", description: "", parameters: { type: "object", properties: {} } }];
  model.moves = [[["confirm", {}]]];
  client.agent.addMessage({ id: "question", role: "user", content: "Ask me" });
  await client.agent.runAgent({ tools });
  await idle();
  expect(page.text()).toBe("Called confirm");

  const [{ id: toolCallId }] = client.messages.flatMap(({ toolCalls = [] }) => toolCalls);
  client.agent.addMessage({ id: "answer", role: "tool", toolCallId, content: "yes" });
  await client.agent.runAgent({ tools });
  await idle();
  expect([page.text(), model.prompts.at(-1).at(-1).content]).toEqual(["Called confirm", "yes"]);
});
