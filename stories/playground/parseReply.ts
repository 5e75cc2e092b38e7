/** An HTTP reply as it was pasted. A bare body has no headers, and may have no status. */
export interface Reply {
  status?: number;
  headers: Record<string, string>;
  body: string;
}

export type Parsed = { reply: Reply } | { mistake: string };

const STATUS_LINE = /^HTTP\/\d(?:\.\d)? +([1-5]\d\d)(?: .*)?$/;
const HEADER = /^([\w!#$%&'*+.^`|~-]+):(.*)$/;
const STARTS_AS_JSON = /^\s*[{[]/;

/** Why text that starts as JSON does not parse, if it does not. */
export function jsonMistakeIn(text: string): string | undefined {
  try {
    if (STARTS_AS_JSON.test(text)) JSON.parse(text);
  } catch (error) {
    return (error as SyntaxError).message;
  }
}

/** Whether the text is curl output, which brings its own status. */
export const hasStatusLine = (text: string): boolean =>
  !STARTS_AS_JSON.test(text) && /^\s*HTTP\//m.test(text);

function parseBareBody(body: string, status: string): Parsed {
  const mistake = jsonMistakeIn(body);
  if (mistake) return { mistake: `This is not valid JSON. ${mistake}` };
  if (!/^(?:[2-5]\d\d)?$/.test(status)) return { mistake: "The status must be a number from 200 to 599." };
  return { reply: { status: status ? Number(status) : undefined, headers: {}, body } };
}

function parseHeaders(lines: string[]): Reply["headers"] {
  const headers = new Map<string, string>();
  for (const line of lines) {
    const [, name = "", value = ""] = HEADER.exec(line.trim()) ?? [];
    const earlier = headers.get(name.toLowerCase());
    headers.set(name.toLowerCase(), earlier ? `${earlier}, ${value.trim()}` : value.trim());
  }
  return Object.fromEntries(headers);
}

function parseBlocks([statusLine = "", ...lines]: string[]): Parsed {
  const status = Number(STATUS_LINE.exec(statusLine.trim())?.[1]);
  if (!status) return { mistake: "The status line should look like “HTTP/1.1 429” or “HTTP/2 429”." };

  const end = [...lines, ""].findIndex((line) => !HEADER.test(line.trim()));
  const rest = lines.slice(end);
  if (rest[0]?.trim()) return { mistake: "Leave an empty line between the headers and the body." };

  // For 100 Continue, a redirect or a proxy tunnel, curl prints the headers and goes on to the next reply.
  const next = rest.findIndex((line) => line.trim());
  if (STATUS_LINE.test(rest[next]?.trim() ?? "")) return parseBlocks(rest.slice(next));

  if (status < 200) return { mistake: `${status} is an interim reply. Paste what came after it too.` };
  return { reply: { status, headers: parseHeaders(lines.slice(0, end)), body: rest.join("\n").trim() } };
}

/** Reads the last reply in `curl -i` output, or a JSON body and the status that was typed beside it. */
export function parseReply(pasted: string, bareStatus = ""): Parsed {
  // Trimming also takes off a byte order mark.
  const text = pasted.trim();
  if (STARTS_AS_JSON.test(text)) return parseBareBody(text, bareStatus.trim());
  if (hasStatusLine(text)) {
    // The command itself is often copied along with its output.
    const lines = text.split(/\r?\n/);
    return parseBlocks(lines.slice(lines.findIndex(hasStatusLine)));
  }
  if (/^< HTTP\//m.test(text)) return { mistake: "This is curl -v output. Run it with -i instead." };
  return { mistake: "Paste a JSON object or array, or curl -i output from its “HTTP/” line on." };
}
