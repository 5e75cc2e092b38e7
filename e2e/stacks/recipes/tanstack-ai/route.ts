import { chat, chatParamsFromRequest, toServerSentEventsResponse } from "@tanstack/ai";
import { guardAgUi, problemInstructions } from "problem-ui/server";
import { adapter, tools } from "./app.js";

const effects = { sendInvoice: "write", pay: "write" } as const;

export async function reply(request: Request, userId: string): Promise<Response> {
  const input = await chatParamsFromRequest(request);
  const { threadId, runId, parentRunId, resume } = input;
  const abortController = new AbortController();
  const [chatId, abortSignal] = [`${userId}:${threadId}`, abortController.signal];
  const events = guardAgUi({ chatId, input, tools, effects, abortSignal }, (run) => {
    const settings = { adapter: run.withChoice(adapter), tools: run.tools, messages: run.messages };
    const systemPrompts = [problemInstructions()];
    return chat({ ...settings, systemPrompts, threadId, runId, parentRunId, resume, abortController });
  });
  return toServerSentEventsResponse(events, { abortController });
}
