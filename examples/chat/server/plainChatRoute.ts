import { convertToModelMessages, stepCountIs, streamText } from "ai";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { plainSteps } from "../invoicing/plainSteps.js";
import { openAgent } from "./agent.js";
import { createTools } from "./tools.js";

/** The same model and tools on the AI SDK alone, with its default handling of errors. */
export async function plainChatRoute(
  request: Request,
  workspace: string,
  api: InvoicingClient,
): Promise<Response> {
  const { model, instructions, messages, shipOrder, close } = await openAgent(request, workspace);
  const result = streamText({
    model,
    instructions,
    messages: await convertToModelMessages(messages),
    tools: { ...createTools(api, ({ abortSignal }) => plainSteps(abortSignal)), shipOrder },
    stopWhen: stepCountIs(20),
    abortSignal: request.signal,
  });
  return result.toUIMessageStreamResponse({ onEnd: close });
}
