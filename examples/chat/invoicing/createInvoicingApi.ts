import { problemResponse, validationProblem } from "problem-ui/server";
import { type Fault, refuse } from "./faults.js";
import { type Entry, findDuplicates, listInvoices } from "./reports.js";
import { WRITES, type Write } from "./writes.js";

export interface StoredRecord {
  id: string;
  type: string;
  summary: string;
  idempotencyKey: string | null;
}

/** What exists in a workspace, and every request that reached it. */
export interface Books {
  records: StoredRecord[];
  /** The IDs of the records that say the same as an earlier one. */
  duplicates: string[];
  requests: { route: string; at: number; idempotencyKey: string | null }[];
  /** False until its faults are set. Workspaces live in memory, so it is false again after a restart. */
  isSetUp: boolean;
}

interface Workspace {
  entries: (Entry & { record: StoredRecord })[];
  requests: Books["requests"];
  faults?: Fault[];
}

const FAILING_PAGES: Record<string, object> = {
  3: { status: 404, error: "This page is gone." },
  5: { status: 451, error: "The site does not allow automated visits." },
  8: { status: 415, error: "This file is a spreadsheet, not a page." },
  9: { status: 404, error: "This page is gone." },
};

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function write({ entries }: Workspace, kind: Write, request: Request): Promise<Response> {
  const { type, prefix, schema, summarise, needsInvoice } = kind;
  const { data: fields, error } = schema.safeParse(await request.json());
  if (error) return problemResponse(validationProblem(error.issues));
  if (needsInvoice && !listInvoices(entries).some(({ number }) => number === fields.invoiceId))
    return Response.json({ message: "No invoice has that number." }, { status: 404 });

  // The key is only noted, never used to drop a repeat, so any duplicate shows in the records.
  const idempotencyKey = request.headers.get("Idempotency-Key");
  const id = `${prefix}_${2041 + entries.length}`;
  entries.push({ record: { id, type, summary: summarise(fields), idempotencyKey }, fields });
  return Response.json({ id }, { status: 201 });
}

async function answer(workspace: Workspace, route: string, request: Request): Promise<Response> {
  const { searchParams } = new URL(request.url);
  if (WRITES[route]) return write(workspace, WRITES[route], request);
  if (route === "GET /invoices")
    return Response.json({ invoices: listInvoices(workspace.entries, searchParams.get("search") ?? "") });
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
  const entry = workspace.entries.find(({ record }) => record.idempotencyKey === searchParams.get("key"));
  return Response.json(entry ? { status: "completed", id: entry.record.id } : { status: "not_started" });
}

async function answerWithFaults(workspace: Workspace, route: string, request: Request): Promise<Response> {
  workspace.requests.push({ route, at: Date.now(), idempotencyKey: request.headers.get("Idempotency-Key") });
  const body = await request.clone().text();
  const fault = workspace.faults?.find(
    (fault) => fault.route === route && fault.times !== 0 && body.includes(fault.bodyHas ?? ""),
  );
  if (!fault) return answer(workspace, route, request);
  fault.times = (fault.times ?? 1) - 1;
  if (fault.kind !== "hang" && fault.kind !== "slow") return refuse(fault.kind, fault.seconds);
  // The write lands, and only its answer is late.
  const response = await answer(workspace, route, request);
  await pause(fault.kind === "hang" ? 10_000 : 5000);
  return response;
}

const booksOf = ({ entries, requests, faults }: Workspace): Books => ({
  records: entries.map(({ record }) => record),
  duplicates: findDuplicates(entries),
  requests,
  isSetUp: !!faults,
});

/** A small invoicing API. Paths start with a workspace's name, and `/faults` sets how it will fail. */
export function createInvoicingApi(): (request: Request) => Promise<Response> {
  const workspaces = new Map<string, Workspace>();
  return async (request) => {
    const [name = "", resource] = new URL(request.url).pathname.split("/").slice(-2);
    const workspace = workspaces.get(name) ?? { entries: [], requests: [] };
    workspaces.set(name, workspace);

    const route = `${request.method} /${resource}`;
    if (route === "PUT /faults") workspace.faults = await request.json();
    if (route === "PUT /faults" || route === "GET /books") return Response.json(booksOf(workspace));
    const response = await answerWithFaults(workspace, route, request);
    response.headers.set("X-Request-Id", `req_${8100 + workspace.requests.length}`);
    return response;
  };
}
