import { toAISdkStream } from "@mastra/ai-sdk";
import { Agent } from "@mastra/core/agent";
import { createUIMessageStreamResponse, type UIMessage } from "ai";
import { guardUiStream, problemInstructions } from "problem-ui/server";
import { model, tools } from "./app.js";

const effects = { sendInvoice: "write", pay: "write" } as const;

export async function reply(request: Request, userId: string): Promise<Response> {
  const { id, messages }: { id: string; messages: UIMessage[] } = await request.json();
  const [chatId, abortSignal] = [`${userId}:${id}`, request.signal];
  const stream = guardUiStream({ chatId, messages, tools, effects, abortSignal }, async (run) => {
    const settings = { model: run.withChoice(model), tools: run.tools, instructions: problemInstructions() };
    const agent = new Agent({ id: "billing", name: "Billing", ...settings });
    const result = await agent.stream(run.messages, { abortSignal });
    return toAISdkStream(result, { from: "agent", version: "v6" });
  });
  return createUIMessageStreamResponse({ stream });
}
