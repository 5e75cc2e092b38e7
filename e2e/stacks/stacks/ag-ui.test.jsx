import { HttpAgent } from "@ag-ui/client";
import { useState } from "react";
import { describe, expect, test } from "vitest";
import { open } from "../../../src/testing/page.tsx";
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

describe("a thread from a back end of your own", () => {
  const FAILURE = JSON.stringify({ problem: { status: 422, title: "Alice has no card on file" } });
  const question = { id: "question", role: "user", content: "Pay Alice" };
  const toolCalls = [{ id: "same", type: "function", function: { name: "pay", arguments: "{}" } }];
  const call = { id: "call", role: "assistant", toolCalls };
  const result = (id, content) => ({ id, role: "tool", toolCallId: "same", content });

  test.each([
    ["whose call is gone", [result("1", FAILURE)]],
    ["whose call was written over", [call, result("1", FAILURE), result("2", '{"id":"pay_1"}')]],
  ])("gives a failed result %s a card of its own", (_how, reply) => {
    const page = open(<Page url="" stored={[question, ...reply]} expose={() => {}} />);
    expect(page.cards()).toEqual([expect.stringContaining("Alice has no card on file")]);
  });

  test.each([
    ["in the same reply", "another", []],
    ["in its own message", "call", [{ ...question, id: "later" }]],
  ])("keeps one call when it is announced again %s", async (_where, parentMessageId, later) => {
    const run = { threadId: "thread", runId: "run" };
    const events = [
      { type: "RUN_STARTED", ...run },
      { type: "TOOL_CALL_START", toolCallId: "same", toolCallName: "pay", parentMessageId },
      { type: "TOOL_CALL_END", toolCallId: "same" },
      { type: "RUN_FINISHED", ...run },
    ];
    const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
    const replay = () => new Response(body, { headers: { "content-type": "text/event-stream" } });
    const chat = await startChat({ serve: () => replay, Page });
    const stored = [question, call, result("1", "{}"), ...later];
    await chat.reload(stored);
    await chat.client.agent.runAgent();
    expect(chat.client.messages).toEqual(stored);
  });
});
