import { convertToModelMessages, stepCountIs, streamText } from "ai";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { openAgent } from "./agent.js";
import { createTools, type StepsFor } from "./tools.js";

/** What a tool does without the kit: it sends each request, and throws if one is refused. */
const plainSteps: StepsFor =
  ({ abortSignal: signal = new AbortController().signal }) =>
  async (label, send) => {
    const response = (await send({ idempotencyKey: crypto.randomUUID(), signal })) as Response;
    if (!response.ok) throw new Error(`${label} failed with ${response.status}: ${await response.text()}`);
    return (await response.json()).id;
  };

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
    tools: { ...createTools(api, plainSteps), shipOrder },
    stopWhen: stepCountIs(20),
    abortSignal: request.signal,
  });
  return result.toUIMessageStreamResponse({ onEnd: close });
}
