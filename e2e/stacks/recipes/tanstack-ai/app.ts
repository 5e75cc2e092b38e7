import { toolDefinition } from "@tanstack/ai";
import { createOpenaiChatCompletions } from "@tanstack/ai-openai";
import { stepsOf } from "problem-ui/server";
import { invoice, payment, provider, schema } from "../work.js";

export const adapter = createOpenaiChatCompletions("gpt-4o", provider.apiKey, {
  ...provider,
  maxRetries: 0,
});

export const tools = [
  toolDefinition({ name: "sendInvoice", description: "", inputSchema: schema }).server((input, context) =>
    invoice(input, stepsOf(context as object)),
  ),
  toolDefinition({ name: "pay", description: "", inputSchema: schema }).server(payment),
];
