import { ModelRouterLanguageModel } from "@mastra/core/llm";
import { createTool } from "@mastra/core/tools";
import { stepsOf } from "problem-ui/server";
import { invoice, payment, provider, schema } from "../work.js";

export const model = new ModelRouterLanguageModel({
  id: "test/scripted",
  url: provider.baseURL,
  apiKey: provider.apiKey,
});

export const tools = {
  sendInvoice: createTool({
    id: "sendInvoice",
    description: "",
    inputSchema: schema,
    execute: (input, context) => invoice(input, stepsOf(context)),
  }),
  pay: createTool({ id: "pay", description: "", inputSchema: schema, execute: payment }),
};
