import { headerIn, isRequestHeader, methodIn, statusIn } from "./http.js";
import { PasteError, type Reply, toHeaders } from "./reply.js";

const SUMMARY_LABEL =
  /^(Request URL|Request Method|Status Code|Status|Remote Address|Referrer Policy|URL|Source|Address|Initiator|:status|:method)(?::|\t|$)(.*)$/i;
const SECTION = /^(General|Summary|Request|Response)(?: Headers)?(?: \(.*\))?$/i;
/** These run until the next title, and say nothing of the last reply. */
const OTHER_SECTION =
  /^(?:Request Data|(?:Request )?Payload|Form Data|Query String Parameters|Redirect Response)$/i;
const CONTROL = /^(?:Raw|view (?:source|parsed))$/i;
const SIGNS_OF_PANEL =
  /^(?:Request URL|Status Code|Response Headers|Source|:status|content-type)(?::|\t| \(|$)/im;
const PSEUDO_HEADER = /^(:[a-z]+)(?::|\t|$)(.*)$/;
const BARE_NAME = /^[\w-]+$/;

/** Firefox gives the reason phrase a line of its own, and joins the other labels to their values. */
const FIREFOX_SUMMARY =
  /^ *Status\n *(\d{3}).*\n(?:.+\n)? *Version ?HTTP.*(?:\n *(?:Transferred|Referrer Policy|Request Priority|DNS Resolution).*)*/m;
const FIREFOX_METHOD = /^ *(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/m;

interface Row {
  name: string;
  value: string;
  /** How many lines it takes. */
  size: number;
}

/** Depending on the browser, a row's value follows a colon or a tab, or has the next line. */
function rowAt(lines: string[], index: number): Row | undefined {
  const line = lines[index] ?? "";
  const method = methodIn(line);
  if (method) return { name: ":method", value: method, size: 1 };
  if (statusIn(line)) return { name: ":status", value: String(statusIn(line)), size: 1 };

  const [name, value = ""] =
    (SUMMARY_LABEL.exec(line) ?? PSEUDO_HEADER.exec(line))?.slice(1) ??
    headerIn(line.replace(/:?\t/, ":")) ??
    (BARE_NAME.test(line) ? [line] : []);
  if (!name) return;
  const next = lines[index + 1];
  if (value.trim()) return { name, value, size: 1 };
  return next ? { name, value: next, size: 2 } : undefined;
}

function readRows(text: string): Reply {
  const raw = text.split("\n");
  const lines = raw.map((line) => line.trim());
  const summary: [string, string][] = [];
  const received: [string, string][] = [];
  let section = "";
  let index = 0;
  while (index < lines.length) {
    const line = lines[index] as string;
    const title = OTHER_SECTION.test(line) ? "other" : SECTION.exec(line)?.[1]?.toLowerCase();
    if (title || !line || CONTROL.test(line) || section === "other") {
      section = title ?? section;
      index++;
      continue;
    }
    const row = rowAt(lines, index);
    if (!row) break;
    // Chrome and Firefox leave the titles out of a selection.
    if (isRequestHeader(row.name) && section !== "response") section = "request";
    // Any other row after the headers and an empty line is the start of the body.
    else if (received.length > 0 && !lines[index - 1]) break;

    if (SUMMARY_LABEL.test(row.name)) summary.push([row.name, row.value]);
    else if (section !== "request") received.push([row.name, row.value]);
    index += row.size;
  }

  const valueFor = (label: RegExp) => summary.find(([name]) => label.test(name))?.[1].trim();
  return {
    status: Number(/\b[2-5]\d\d\b/.exec(valueFor(/status/i) ?? "")?.[0]) || undefined,
    method: valueFor(/method/i),
    headers: received.length > 0 ? toHeaders(received) : undefined,
    body: raw.slice(index).join("\n").trim() || undefined,
  };
}

/** Drops whatever stands before Firefox's summary, which is the address and often the console's line. */
function withChromeSummary(text: string): string {
  const summary = FIREFOX_SUMMARY.exec(text);
  if (!summary) return text;
  const method = FIREFOX_METHOD.exec(text.slice(0, summary.index))?.[1];
  const rest = text.slice(summary.index + summary[0].length);
  return `${method ? `Request Method: ${method}\n` : ""}Status Code: ${summary[1]}${rest}`;
}

/** Reads the Headers tab of a browser's network panel, selected and copied, and perhaps the body after it. */
export function readPanel(pasted: string): Reply | undefined {
  const text = withChromeSummary(pasted);
  const [firstLine = ""] = text.split("\n", 1);
  if (!(SECTION.test(firstLine) || SUMMARY_LABEL.test(firstLine)) || !SIGNS_OF_PANEL.test(text)) return;
  if ((text.match(/^(?:Status Code\b|Source: )/gim)?.length ?? 0) > 1 || FIREFOX_SUMMARY.test(text))
    throw new PasteError("This holds more than one request. Paste only the one that failed.");
  return readRows(text);
}

/** Reads some of that tab's headers, with no summary before them. */
export function readHeaderList(text: string): Reply | undefined {
  return rowAt(text.split("\n", 2), 0) && SIGNS_OF_PANEL.test(text) ? readRows(text) : undefined;
}
