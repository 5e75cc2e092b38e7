import { guardedResponse } from "problem-ui/ai-sdk/server";
import { INVOICE_PLAN, type InvoiceInput, type InvoicingClient } from "../invoicing/InvoicingClient.js";
import { openAgent } from "./agent.js";
import { createTools } from "./tools.js";

export async function chatRoute(
  request: Request,
  workspace: string,
  api: InvoicingClient,
): Promise<Response> {
  const { model, instructions, messages, shipOrder, close } = await openAgent(request, workspace);
  const { checkStatus } = api;

  return guardedResponse({
    chatId: workspace,
    model,
    instructions,
    messages,
    tools: { ...createTools(api), shipOrder },
    effects: {
      sendInvoice: {
        effect: "write",
        plan: INVOICE_PLAN,
        checkStatus,
        // An invoice for someone else is other work, so the person need not be asked about it.
        identity: ({ customer }: InvoiceInput) => customer.toLowerCase(),
      },
      recordPayment: { effect: "write", plan: ["Record payment"], checkStatus },
      shipOrder: "write",
      listInvoices: "read",
      fetchPages: "read",
      exportLedger: "read",
    },
    abortSignal: request.signal,
    onError: (error, { reference, kind }) =>
      console.log(`[${reference}]`, error instanceof Error ? error.message : kind),
    onEnd: close,
  });
}
