import * as agents from "@openai/agents";
import { createAiSdkUiMessageStream } from "@openai/agents-extensions/ai-sdk-ui";
import { createUIMessageStreamResponse, type UIMessage } from "ai";
import { guardUiStream, problemInstructions } from "problem-ui/server";
import { model, sessionFor, tools } from "./app.js";

const effects = { sendInvoice: "write", pay: "write" } as const;

export async function reply(request: Request, userId: string): Promise<Response> {
  const { id, messages }: { id: string; messages: UIMessage[] } = await request.json();
  const [chatId, signal] = [`${userId}:${id}`, request.signal];
  const stream = guardUiStream({ chatId, messages, tools, effects, abortSignal: signal }, async (run) => {
    const settings = { model: run.withChoice(model), tools: run.tools.map(agents.tool) };
    const agent = new agents.Agent({ name: "Billing", instructions: problemInstructions(), ...settings });
    const text = run.messages.at(-1)?.parts.flatMap((part) => (part.type === "text" ? part.text : []));
    const options = { stream: true, session: sessionFor(chatId), signal } as const;
    return createAiSdkUiMessageStream(await agents.run(agent, text?.join("\n") ?? "", options));
  });
  return createUIMessageStreamResponse({ stream });
}
