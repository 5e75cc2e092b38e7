import { PasteError, type Reply, toHeaders } from "./reply.js";

const STATUS_LINE = /^HTTP\/\d(?:\.\d)?\s+([1-5]\d\d)(?:\s.*)?$/;
const REQUEST_LINE = /^\s*(?:> )?(?!CONNECT)([A-Z]+) \S+ HTTP\/\d/;
const HEADER = /^([\w!#$%&'*+.^`|~-]+):(.*)$/;

export const methodIn = (line: string): string | undefined => REQUEST_LINE.exec(line)?.[1];

export const statusIn = (line = ""): number => Number(STATUS_LINE.exec(line.trim())?.[1]);

export const startsReply = (line: string): boolean => /^\s*HTTP\/\d/.test(line);

/** Browsers list headers by name, so one of these comes first among a request's. */
export const isRequestHeader = (name: string): boolean =>
  /^(?::authority|:method|accept(?:-encoding|-language)?|authorization|cookie|host|user-agent)$/i.test(name);

export function headerIn(line: string): [name: string, value: string] | undefined {
  const [, name, value = ""] = HEADER.exec(line.trim()) ?? [];
  return name ? [name, value] : undefined;
}

/** Reads a status line, headers and a body. For 100 Continue, a redirect or a proxy, several follow each other. */
export function readHttp(lines: string[]): Reply {
  let reply: Reply = {};
  let position = 0;
  do {
    const status = statusIn(lines[position++]);
    if (!status) throw new PasteError("The status line should look like “HTTP/1.1 429” or “HTTP/2 429”.");
    const pairs: [string, string][] = [];
    for (let pair = headerIn(lines[position] ?? ""); pair; pair = headerIn(lines[++position] ?? ""))
      pairs.push(pair);
    while (lines[position]?.trim() === "") position++;
    reply = {
      status,
      headers: toHeaders(pairs),
      redirectedTo: reply.headers?.location ?? reply.redirectedTo,
    };
  } while (statusIn(lines[position]));

  if (Number(reply.status) < 200)
    throw new PasteError(`${reply.status} is an interim reply. Paste what came after it too.`);
  return { ...reply, body: lines.slice(position).join("\n").trim() };
}
