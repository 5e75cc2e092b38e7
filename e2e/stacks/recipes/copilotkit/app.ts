import { createOpenAI } from "@ai-sdk/openai";
import { defineTool } from "@copilotkit/runtime/v2";
import { stepsOf } from "problem-ui/server";
import { invoice, payment, provider, schema } from "../work.js";

export const model = createOpenAI(provider).chat("scripted");

export const tools = [
  defineTool({
    name: "sendInvoice",
    description: "",
    parameters: schema,
    execute: (input, options = {}) => invoice(input, stepsOf(options)),
  }),
  defineTool({ name: "pay", description: "", parameters: schema, execute: payment }),
];
