import { problemResponse, validationProblem } from "problem-ui/server";
import { z } from "zod";
import { type Fault, refuse } from "./faults.js";

export interface StoredRecord {
  id: string;
  type: string;
  summary: string;
  idempotencyKey: string | null;
}

/** What exists in a workspace, and every request that reached it. */
export interface Books {
  records: StoredRecord[];
  requests: { route: string; at: number; idempotencyKey: string | null }[];
}

type Workspace = Books & { faults: Fault[] };

const creates = <T>(type: string, prefix: string, schema: z.ZodType<T>, summarise: (body: T) => string) => ({
  type,
  prefix,
  parse: (body: unknown) => schema.transform(summarise).safeParse(body),
});

const customer = z.object({ name: z.string().min(1), email: z.email("Enter a whole email address.") });
const invoice = z.object({
  customerId: z.string().min(1),
  quantity: z.number().min(1, "Must be at least 1."),
  dueDate: z.iso
    .date("Write the date as 2027-03-31.")
    .refine((date) => date >= "2027", "The books for that year are closed."),
});
const aboutInvoice = z.object({ invoiceId: z.string().min(1) });

const WRITES: Record<string, ReturnType<typeof creates>> = {
  "POST /customers": creates("Customer", "cus", customer, ({ name }) => name),
  "POST /invoices": creates(
    "Invoice",
    "inv",
    invoice,
    ({ quantity, customerId }) => `${quantity} days for ${customerId}`,
  ),
  "POST /emails": creates("Email", "eml", aboutInvoice, ({ invoiceId }) => invoiceId),
  "POST /payments": creates("Payment", "pay", aboutInvoice, ({ invoiceId }) => invoiceId),
  "POST /shipments": creates("Shipment", "shp", aboutInvoice, ({ invoiceId }) => invoiceId),
};

const FAILING_PAGES: Record<string, object> = {
  3: { status: 404, error: "This page is gone." },
  5: { status: 451, error: "The site does not allow automated visits." },
  8: { status: 415, error: "This file is a spreadsheet, not a page." },
  9: { status: 404, error: "This page is gone." },
};

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function write(workspace: Workspace, route: string, request: Request): Promise<Response> {
  const { type, prefix, parse } = WRITES[route] as ReturnType<typeof creates>;
  const { data: summary, error } = parse(await request.json());
  if (error) return problemResponse(validationProblem(error.issues));
  // The key is only noted, never used to drop a repeat, so any duplicate shows in the records.
  const id = `${prefix}_${2041 + workspace.records.length}`;
  workspace.records.push({ id, type, summary, idempotencyKey: request.headers.get("Idempotency-Key") });
  return Response.json({ id }, { status: 201 });
}

async function answer(workspace: Workspace, route: string, request: Request): Promise<Response> {
  const { searchParams } = new URL(request.url);
  if (route in WRITES) return write(workspace, route, request);
  if (route === "GET /invoices")
    return Response.json({ invoices: [{ number: "INV-1007", total: "€1,200" }] });
  if (route === "GET /pages") {
    const pages = searchParams.getAll("url").map((url) => {
      return {
        url,
        ...(FAILING_PAGES[url.slice(url.lastIndexOf("/") + 1)] ?? { status: 200, text: "€40 a day" }),
      };
    });
    return Response.json({ results: pages });
  }
  if (route !== "GET /operations") return new Response(null, { status: 404 });
  const record = workspace.records.find(({ idempotencyKey }) => idempotencyKey === searchParams.get("key"));
  return Response.json(record ? { status: "completed", id: record.id } : { status: "not_started" });
}

async function answerWithFaults(workspace: Workspace, route: string, request: Request): Promise<Response> {
  workspace.requests.push({ route, at: Date.now(), idempotencyKey: request.headers.get("Idempotency-Key") });
  const fault = workspace.faults.find((fault) => fault.route === route && fault.times !== 0);
  if (!fault) return answer(workspace, route, request);
  fault.times = (fault.times ?? 1) - 1;
  if (fault.kind !== "hang" && fault.kind !== "slow") return refuse(fault.kind, fault.seconds);
  // The write lands, and only its answer is late.
  const response = await answer(workspace, route, request);
  await pause(fault.kind === "hang" ? 10_000 : 5000);
  return response;
}

/** A small invoicing API. Paths start with a workspace's name, and `/faults` sets how it will fail. */
export function createInvoicingApi(): (request: Request) => Promise<Response> {
  const workspaces = new Map<string, Workspace>();
  return async (request) => {
    const [name = "", resource] = new URL(request.url).pathname.split("/").slice(-2);
    const workspace = workspaces.get(name) ?? { records: [], requests: [], faults: [] };
    workspaces.set(name, workspace);

    const route = `${request.method} /${resource}`;
    if (route === "PUT /faults") workspace.faults = await request.json();
    if (route === "PUT /faults" || route === "GET /books") return Response.json(workspace);
    const response = await answerWithFaults(workspace, route, request);
    response.headers.set("X-Request-Id", `req_${8100 + workspace.requests.length}`);
    return response;
  };
}
