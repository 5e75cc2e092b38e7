import { getRequestListener } from "@hono/node-server";
import { problemResponse } from "problem-ui/server";
import { createInvoicingApi } from "../invoicing/createInvoicingApi.js";
import { InvoicingClient } from "../invoicing/InvoicingClient.js";
import { chatRoute } from "./chatRoute.js";
import { modelName, prompts } from "./model.js";
import { plainChatRoute } from "./plainChatRoute.js";
import { serveWarehouse } from "./warehouse.js";

const invoicingApi = createInvoicingApi();

/** Paths are `/api/<service>/<workspace>`. The services reach each other over HTTP, as they would in production. */
async function route(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const [, service, workspace = ""] = pathname.split("/");
  const api = new InvoicingClient(`${origin}/api/invoicing/${workspace}`);
  if (service === "invoicing") return invoicingApi(request);
  if (service === "warehouse") return serveWarehouse(request, api);
  if (service === "chat") return chatRoute(request, workspace, api);
  if (service === "plain-chat") return plainChatRoute(request, workspace, api);
  if (service === "model") return Response.json({ name: modelName, prompt: prompts.get(workspace) ?? [] });
  return problemResponse({ status: 404 });
}

export const listener = getRequestListener((request) => route(request).catch(problemResponse), {
  overrideGlobalObjects: false,
});
