import { ChatOpenAI } from "@langchain/openai";
import { tool } from "langchain";
import { stepsOf } from "problem-ui/server";
import { invoice, payment, provider, schema } from "../work.js";

export const model = new ChatOpenAI({
  model: "scripted",
  apiKey: provider.apiKey,
  configuration: provider,
  maxRetries: 0,
});

export const tools = [
  tool((input, config) => invoice(input, stepsOf(config)), { name: "sendInvoice", schema }),
  tool(payment, { name: "pay", schema }),
];
