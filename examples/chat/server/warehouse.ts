import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { ProblemError, toProblem } from "problem-ui/core";
import { guardMcpTool, stepsOf } from "problem-ui/server";
import { z } from "zod";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";

const UNPAID = toProblem({
  type: "https://warehouse.example.com/problems/unpaid",
  title: "The order is not paid yet",
  detail: "The warehouse ships an order only after its invoice is paid.",
  status: 424,
  prerequisite: { tool: "recordPayment" },
});

function createWarehouse(api: InvoicingClient): McpServer {
  const server = new McpServer({ name: "warehouse", version: "1.0.0" });
  server.registerTool(
    "shipOrder",
    { description: "Ship the order on an invoice.", inputSchema: z.object({ invoiceId: z.string() }) },
    guardMcpTool(
      async ({ invoiceId }, context) => {
        const { records } = await api.books();
        const paid = records.some(({ type, summary }) => type === "Payment" && summary === invoiceId);
        if (!paid) throw new ProblemError(UNPAID);
        const id = await stepsOf(context)("Ship order", (call) =>
          api.post("/shipments", { invoiceId }, call),
        );
        return {
          content: [{ type: "text" as const, text: JSON.stringify({ id }) }],
          structuredContent: { id },
        };
      },
      // The chat route logs what reaches it, so once is enough.
      { effect: "write", onError: () => {} },
    ),
  );
  return server;
}

/** A real MCP server, over Streamable HTTP. */
export function serveWarehouse(request: Request, api: InvoicingClient): Promise<Response> {
  return createMcpHandler(() => createWarehouse(api)).fetch(request);
}
