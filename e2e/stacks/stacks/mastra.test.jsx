import { toAISdkStream } from "@mastra/ai-sdk";
import { Agent } from "@mastra/core/agent";
import { createUIMessageStreamResponse } from "ai";
import { describeStack } from "../conformance.jsx";
import { Page } from "./aiSdk.jsx";

async function serve(guarded) {
  const { model, tools } = await import("../recipes/mastra/app.ts");
  const { reply } = await import("../recipes/mastra/route.ts");
  if (guarded) return (request) => reply(request, "user");
  const agent = new Agent({ id: "plain", name: "Plain", instructions: "Help.", model, tools });
  return async (request) => {
    const result = await agent.stream((await request.json()).messages);
    return createUIMessageStreamResponse({ stream: toAISdkStream(result, { from: "agent", version: "v6" }) });
  };
}

describeStack({ serve, Page });
