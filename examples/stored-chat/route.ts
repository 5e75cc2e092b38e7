import { type ToolSet, tool, type UIMessage, type UIMessageStreamWriter } from "ai";
import { guardedResponse } from "problem-ui/ai-sdk/server";
import { stepsOf } from "problem-ui/server";
import { z } from "zod";
import type { InvoicingClient } from "../chat/invoicing/InvoicingClient.js";
import { insertMessage, loadMessages } from "./database.js";
import { model } from "./model.js";

const body = z.object({
  id: z.string(),
  message: z.object({
    id: z.uuid(),
    role: z.literal("user"),
    parts: z.array(z.object({ type: z.literal("text"), text: z.string() })),
    metadata: z.object({ problem: z.unknown() }).optional(),
  }),
});

const invoice = z.object({
  customer: z.string(),
  email: z.string(),
  quantity: z.number(),
  dueDate: z.string(),
});

function createTools(api: InvoicingClient, writer: UIMessageStreamWriter): ToolSet {
  const sendInvoice = tool({
    inputSchema: invoice,
    execute(input, options) {
      writer.write({ type: "data-status", data: "Sending the invoice", transient: true });
      return api.sendInvoice(input, stepsOf(options));
    },
  });
  return { sendInvoice };
}

export async function chatRoute(request: Request, userId: string, api: InvoicingClient): Promise<Response> {
  const { id, message } = body.parse(await request.json());
  const messages: UIMessage[] = [...loadMessages(id), message];
  insertMessage(id, message);

  return guardedResponse({
    chatId: `${userId}:${id}`,
    model,
    messages,
    tools: (writer) => createTools(api, writer),
    effects: { sendInvoice: "write" },
    generateId: () => crypto.randomUUID(),
    // A real app would hand the stream to its store of resumable ones.
    consumeSseStream: ({ stream }) => stream.pipeTo(new WritableStream()),
    onEnd: ({ responseMessage }) => insertMessage(id, responseMessage),
  });
}
