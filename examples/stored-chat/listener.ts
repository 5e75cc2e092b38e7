import { getRequestListener } from "@hono/node-server";
import { createInvoicingApi } from "../chat/invoicing/createInvoicingApi.js";
import { InvoicingClient } from "../chat/invoicing/InvoicingClient.js";
import { deleteFrom, loadMessages } from "./database.js";
import { chatRoute } from "./route.js";

const invoicingApi = createInvoicingApi();

/** Paths are `/api/<service>/<chat>`, and each chat has books of its own. */
async function route(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const [, service, chatId = "", messageId = ""] = pathname.split("/");
  if (service === "invoicing") return invoicingApi(request);
  if (service === "chat")
    return chatRoute(request, "user-1", new InvoicingClient(`${origin}/api/invoicing/${chatId}`));
  if (request.method === "DELETE") deleteFrom(chatId, messageId);
  return Response.json(loadMessages(chatId));
}

export const listener = getRequestListener(
  (request) => route(request).catch(() => new Response(null, { status: 400 })),
  {
    overrideGlobalObjects: false,
  },
);
