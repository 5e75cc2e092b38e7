import { redact } from "problem-ui/core";
import { z } from "zod";
import { headerListSchema, PasteError, type Reply } from "./reply.js";

const entrySchema = z.object({
  request: z.object({ method: z.string(), url: z.string() }),
  response: z.object({
    status: z.number(),
    headers: headerListSchema.optional(),
    content: z.object({ size: z.number(), text: z.string(), encoding: z.string() }).partial().optional(),
  }),
});
const archiveSchema = z.object({ log: z.object({ entries: z.array(z.unknown()) }) });

type Entry = z.infer<typeof entrySchema>;

/** One request of a HAR. A `status` of 0 means that the browser got no reply, or hid it from the page. */
export interface Exchange {
  label: string;
  reply: Reply;
}

function bodyOf({ size, text, encoding }: Entry["response"]["content"] = {}): string | undefined {
  if (text === undefined) return size === 0 ? "" : undefined;
  if (encoding !== "base64") return text;
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

function toExchange({ request: { method, url }, response: { status, headers, content } }: Entry): Exchange {
  // The host and the query may hold what should not be shown.
  const path = URL.canParse(url) ? redact(new URL(url).pathname.slice(0, 100)) : "";
  return {
    label: `${status || "No reply"} ${method} ${path}`,
    reply: {
      method,
      status,
      headers,
      body: bodyOf(content),
    },
  };
}

/** The requests in a HAR, or the one in a single entry of it. */
export function readHar(json: unknown): Exchange[] | undefined {
  const archive = archiveSchema.safeParse(json).data;
  const entries = (archive?.log.entries ?? [json]).flatMap(
    (entry) => entrySchema.safeParse(entry).data ?? [],
  );
  if (entries.length > 0) return entries.map(toExchange);
  if (archive)
    throw new PasteError(
      "This HAR holds no request with a method, a URL and a status. Record the one that fails, and export it again.",
    );
}
