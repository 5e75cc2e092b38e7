import { MemorySession, OpenAIProvider, type RunContext, type Session } from "@openai/agents";
import OpenAI from "openai";
import { stepsOf } from "problem-ui/server";
import { invoice, payment, provider, schema } from "../work.js";

export const model = await new OpenAIProvider({
  openAIClient: new OpenAI(provider),
}).getModel("scripted");

const sessions = new Map<string, Session>();

export function sessionFor(chatId: string): Session {
  if (!sessions.has(chatId)) sessions.set(chatId, new MemorySession());
  return sessions.get(chatId) as Session;
}

/** The options that `tool()` takes. */
export const tools = [
  {
    name: "sendInvoice",
    description: "",
    parameters: schema,
    execute: (input: { email: string }, _?: RunContext, details = {}): Promise<object> =>
      invoice(input, stepsOf(details)),
  },
  { name: "pay", description: "", parameters: schema, execute: payment },
];
