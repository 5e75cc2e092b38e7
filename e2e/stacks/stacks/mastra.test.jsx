import { toAISdkStream } from "@mastra/ai-sdk";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { createUIMessageStreamResponse } from "ai";
import { ProblemError, toProblem } from "problem-ui/core";
import { test } from "vitest";
import { ALICE, describeStack, startChat } from "../conformance.jsx";
import { Page } from "./aiSdk.jsx";

async function serve(guarded, replaced) {
  const { model, tools } = await import("../recipes/mastra/app.ts");
  const { reply } = await import("../recipes/mastra/route.ts");
  if (guarded) return (request) => reply(request, "user");
  const agent = new Agent({
    id: "plain",
    name: "Plain",
    instructions: "Help.",
    model,
    tools: { ...tools, ...replaced },
  });
  return async (request) => {
    const result = await agent.stream((await request.json()).messages);
    return createUIMessageStreamResponse({ stream: toAISdkStream(result, { from: "agent", version: "v6" }) });
  };
}

describeStack({ serve, Page });

test("a thrown ProblemError keeps its IDs", async () => {
  const steps = [{ label: "Create customer", status: "completed", id: "cus_77" }];
  const execute = () => Promise.reject(new ProblemError(toProblem({ status: 429 }, { steps })));
  const pay = createTool({ id: "pay", description: "", execute });
  const { page, say } = await startChat({ serve: () => serve(false, { pay }), Page });
  await say("Pay Alice", [["pay", ALICE]]);
  await page.shows(/cus_77/);
});
