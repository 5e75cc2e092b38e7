import { headerIn } from "./http.js";
import { startsAsJson } from "./json.js";
import { PasteError, type Reply, toHeaders } from "./reply.js";

/** Chrome's and Safari's consoles, and then Firefox's. */
const CONSOLE_LINES = [
  /^(?:\S+:\d+ +)?(?<method>[A-Z]+) https?:\/\/\S+ (?:net::\w+ )?(?<status>[2-5]\d\d)(?: \(.*\))?$/m,
  /Failed to load resource: the server responded with a status of (?<status>[2-5]\d\d)/,
  /^(?:XHR ?)?(?<method>[A-Z]+)\s+https?:\/\/\S+\s+\[HTTP\/[\d.]+ (?<status>[2-5]\d\d)/m,
];

const SUMMARY_LABEL =
  /^(Request URL|Request Method|Status Code|Status|Remote Address|Referrer Policy|URL|:status|:method)(?::|\t|$)(.*)$/i;
const SECTION = /^(General|Summary|Request|Response)(?: Headers)?(?: \(.*\))?$/i;
const SIGNS_OF_PANEL = /^(?:Request URL|Status Code|Response Headers|:status|content-type)(?::|\t| \(|$)/im;
const BARE_NAME = /^:?[\w-]+:?$/;

function readConsole(text: string): Reply | undefined {
  const found = CONSOLE_LINES.map((line) => line.exec(text)?.groups).find(Boolean);
  return found && { method: found.method, status: Number(found.status) };
}

/** A row's name and value. Depending on the browser, the value follows a colon or a tab, or has the next line. */
function rowAt(lines: string[], index: number): { name: string; value: string; size: number } | undefined {
  const line = lines[index] ?? "";
  const [name, value = ""] =
    SUMMARY_LABEL.exec(line)?.slice(1) ??
    headerIn(line.replace(/^:/, "").replace(/:?\t/, ":")) ??
    (BARE_NAME.test(line) ? [line] : []);
  if (!name) return;
  const next = lines[index + 1];
  if (value.trim()) return { name, value, size: 1 };
  return next ? { name, value: next, size: 2 } : undefined;
}

/** The Headers tab of the network panel, selected and copied, and perhaps the body after it. */
function readPanel(text: string): Reply {
  const raw = text.split("\n");
  const lines = raw.map((line) => line.trim());
  const summary: [string, string][] = [];
  const received: [string, string][] = [];
  let section = "";
  let index = 0;
  while (index < lines.length) {
    const line = lines[index] as string;
    const title = SECTION.exec(line)?.[1];
    if (title || !line || /^(?:Raw|view source)$/i.test(line)) {
      section = title?.toLowerCase() ?? section;
      index++;
      continue;
    }
    const row = rowAt(lines, index);
    // After an empty line, only a section's title brings more headers.
    if (!row || (received.length > 0 && !lines[index - 1])) break;
    if (SUMMARY_LABEL.test(line)) summary.push([row.name.replace(/^(?::|Request )| Code$/gi, ""), row.value]);
    else if (section !== "request") received.push([row.name, row.value]);
    index += row.size;
  }

  const { status = "", method } = toHeaders(summary);
  return {
    status: Number(/\b[2-5]\d\d\b/.exec(status)?.[0]) || undefined,
    method,
    headers: received.length > 0 ? toHeaders(received) : undefined,
    body: raw.slice(index).join("\n").trim() || undefined,
  };
}

/** Reads what a browser's developer tools copy, other than a HAR and raw headers. */
export function readDevtools(text: string): Reply | undefined {
  if (/^(?:await )?fetch\(["']|^Invoke-WebRequest /m.test(text))
    throw new PasteError(
      "This is a request, with no reply. In the network panel, copy the response or the HAR instead.",
    );
  if (startsAsJson(text)) return;
  const firstLine = text.split("\n", 1)[0]?.trim() ?? "";
  const opensAsPanel = SECTION.test(firstLine) || !!rowAt(text.split("\n", 2), 0);
  return opensAsPanel && SIGNS_OF_PANEL.test(text) ? readPanel(text) : readConsole(text);
}
