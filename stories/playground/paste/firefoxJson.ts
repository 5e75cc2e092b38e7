import { z } from "zod";
import { isRequestHeader } from "./http.js";
import { leadingJson } from "./json.js";
import { headerListSchema, type Reply, requestOnly } from "./reply.js";

/** "responseHeaders", or in older versions the section's title with its size, in the browser's language. */
const title = z.string().regex(/Headers$|\(\d[^()]*\)$/);
const sectionsSchema = z.record(title, z.object({ headers: headerListSchema }));
const summarySchema = z.object({
  Status: z.string().regex(/^[2-5]\d\d/),
  Version: z.string().startsWith("HTTP/"),
});

/** What one copy says of the reply, which for a request's headers is nothing. */
function readCopy(json: unknown): Reply | undefined {
  const summary = summarySchema.safeParse(json).data;
  if (summary) return { status: Number.parseInt(summary.Status, 10) };
  const sections = Object.entries(sectionsSchema.safeParse(json).data ?? {});
  if (sections.length === 0) return;
  const received = sections.find(
    ([name, { headers }]) => !/^request/i.test(name) && !Object.keys(headers).some(isRequestHeader),
  );
  return received ? { headers: received[1].headers } : {};
}

/** Reads what "Copy All" gives in Firefox's Headers tab: one section or several, and perhaps the body after them. */
export function readFirefoxJson(text: string): Reply | undefined {
  let reply: Reply | undefined;
  let rest = text;
  for (let json = leadingJson(rest); json; json = leadingJson(rest)) {
    const copy = readCopy(JSON.parse(json));
    if (!copy) break;
    reply = { ...reply, ...copy };
    rest = rest.slice(json.length).trimStart();
  }
  if (reply && !reply.status && !reply.headers && !rest) throw requestOnly();
  return reply && { ...reply, body: rest || undefined };
}
