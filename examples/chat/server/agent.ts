import { createMCPClient } from "@ai-sdk/mcp";
import type { LanguageModel, Tool, UIMessage } from "ai";
import { SCENARIOS } from "../scenarios.js";
import { modelFor } from "./model.js";

/** What both chat routes start from, so that they differ in nothing but the kit. */
export interface Agent {
  model: LanguageModel;
  instructions: string;
  messages: UIMessage[];
  shipOrder: Tool;
  close: () => Promise<void>;
}

export async function openAgent(request: Request, workspace: string): Promise<Agent> {
  const { messages, scenario }: { messages: UIMessage[]; scenario: keyof typeof SCENARIOS } =
    await request.json();
  const url = new URL(`/api/warehouse/${workspace}`, request.url).href;
  const warehouse = await createMCPClient({ transport: { type: "http", url } });
  return {
    model: modelFor(workspace, SCENARIOS[scenario]),
    instructions: "You keep the books of a small consultancy. Write dates as YYYY-MM-DD; the year is 2027.",
    messages,
    shipOrder: (await warehouse.tools()).shipOrder as Tool,
    close: () => warehouse.close(),
  };
}
