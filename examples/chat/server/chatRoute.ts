import { createMCPClient } from "@ai-sdk/mcp";
import type { Tool } from "ai";
import { guardedResponse } from "problem-ui/ai-sdk/server";
import { INVOICE_PLAN, type InvoicingClient } from "../invoicing/InvoicingClient.js";
import { SCENARIOS, type ScenarioId } from "../scenarios.js";
import { modelFor } from "./model.js";
import { createTools } from "./tools.js";

export async function chatRoute(
  request: Request,
  workspace: string,
  api: InvoicingClient,
): Promise<Response> {
  const { messages, scenario } = await request.json();
  const url = new URL(`/api/warehouse/${workspace}`, request.url).href;
  const warehouse = await createMCPClient({ transport: { type: "http", url } });
  const { shipOrder } = await warehouse.tools();
  const { checkStatus } = api;

  return guardedResponse({
    chatId: workspace,
    model: modelFor(workspace, SCENARIOS[scenario as ScenarioId]),
    instructions: "You keep the books of a small consultancy. Write dates as YYYY-MM-DD; the year is 2027.",
    messages,
    tools: { ...createTools(api), shipOrder: shipOrder as Tool },
    effects: {
      sendInvoice: { effect: "write", plan: INVOICE_PLAN, checkStatus },
      recordPayment: { effect: "write", plan: ["Record payment"], checkStatus },
      shipOrder: "write",
      listInvoices: "read",
      fetchPages: "read",
      exportLedger: "read",
    },
    abortSignal: request.signal,
    onError: (error, { reference, kind }) =>
      console.log(`[${reference}]`, error instanceof Error ? error.message : kind),
    onEnd: () => warehouse.close(),
  });
}
