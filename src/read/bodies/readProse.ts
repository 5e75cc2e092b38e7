import type { FieldError } from "../../problem/problem.js";
import { type Finding, merge, type Scope, within } from "../finding.js";
import { readPhrase } from "../judge/phrases.js";
import { MAX_ERROR_BYTES, MAX_ITEMS, MAX_TEXT } from "../limits.js";
import { parseBody, parseJson } from "./parseBody.js";
import { readBody } from "./readBody.js";
import { toPointer } from "./toPointer.js";

/** "429 {…}", "HTTP 503: …", "Error code: 429 - …", but not the count in "404 rows were skipped". */
const STATUS_PREFIX =
  /^(?:\w*Error: )?(?:(?:HTTP(?: error)?|Error code|Request failed with status(?: code)?):? ([45]\d\d)\b|([45]\d\d)(?=$|:| (?:[^a-z]|status code|at http)))[ :-]*/;
const RPC_PREFIX = /^(?:MCP error (-\d+): )+/;

const invalid = (errors: FieldError[]): Finding => ({ kind: "invalid_input", errors });

function readFastify(sentence: string): FieldError {
  const [, path = "", detail] = /^\w+(\S*) (.*)/s.exec(sentence) ?? [];
  const missing = /required property '(.+)'/.exec(sentence)?.[1];
  return { pointer: (missing ? `${path}/${missing}` : path) || undefined, detail };
}

function readMcpIssue(line: string): FieldError {
  const issue =
    /^(?<detail>.*) at (?<path>[\w.[\]-]+)$/.exec(line) ?? /^(?<path>[\w.[\]-]+): (?<detail>.*)/.exec(line);
  return { pointer: toPointer(issue?.groups?.path), detail: issue?.groups?.detail ?? line };
}

function readMcpIssues(issues: string, scope: Scope): Finding {
  const lines = () =>
    issues.split(/\n|, (?=[\w.[\]-]+: )/, MAX_ITEMS + 1).map((line) => readMcpIssue(line.slice(0, MAX_TEXT)));
  return invalid(readBody(parseJson(issues), scope).errors ?? lines());
}

/** The AI SDK quotes the model's whole input before the issues, so only the issues are read. */
function readToolInput(rest: string, scope: Scope): Finding {
  const issues = rest
    .slice(rest.lastIndexOf("\nError message: ") + 1)
    .replace(/^Error message: (?:\S*Error: )?/, "");
  const { errors } = readBody(parseJson(issues), scope);
  return errors
    ? invalid(errors)
    : { kind: rest.includes("Type validation failed") ? "invalid_input" : "malformed_call" };
}

/** Cloudflare's Markdown errors put their facts in flat front matter. */
const parseFrontMatter = (text: string): object =>
  Object.fromEntries(text.split(/\r?\n/).map((line) => line.split(": ")));

/** Fixed forms of text that hold more than a message, mostly the fields that were turned down. */
const TEMPLATES: [RegExp, (groups: string[], scope: Scope) => Finding][] = [
  [/^---\r?\n(.{1,2000}?)\r?\n---/s, ([facts = ""], scope) => readBody(parseFrontMatter(facts), scope)],
  [
    /^(?:\w+Error: )?Invalid input for tool [^:]{1,99}: (.*)/s,
    ([rest = ""], scope) => readToolInput(rest, scope),
  ],
  [
    /^(?:Input validation error: )?Invalid arguments for tool [^:]{1,99}: (.*)/s,
    ([issues = ""], scope) => readMcpIssues(issues, scope),
  ],
  [
    /^((?:body|querystring|params|headers)(?:\/\S*)? must .*)/s,
    ([all = ""]) => ({
      errors: all.split(/, (?=(?:body|querystring|params|headers)\b)/, MAX_ITEMS + 1).map(readFastify),
    }),
  ],
  [
    /^(?:\[ERROR\] )?(.{1,500}) \[json-pointer:(\S+)\]$/,
    ([detail, pointer]) => ({ errors: [{ pointer, detail }] }),
  ],
  [
    /^Variable "\$(\w+)" got invalid value .{0,5000}?(?: at "(\S+)")?; (.*)/s,
    ([name, path, detail]) => invalid([{ pointer: toPointer(path ?? name), detail }]),
  ],
];

/** JSON or markup that ends a message, after a label such as "Error POSTing to endpoint:". */
function embeddedIn(text: string): unknown {
  if (/^<(?:[?!]|html|\w*Error)/i.test(text)) return parseBody(text) ?? {};
  const start = text.search(/^```|(?<=^|[:-] ?|\n)[{[]\s*["{[]/);
  return start < 0 ? undefined : parseJson(text.slice(start));
}

function readMessage(text: string, scope: Scope): Finding {
  for (const [pattern, read] of TEMPLATES) {
    const match = pattern.exec(text);
    if (match) return read(match.slice(1), scope);
  }
  const embedded = embeddedIn(text);
  if (!embedded) return readPhrase(text);
  const finding = readBody(embedded, scope);
  return finding.detail || finding.errors || /^[{[<`]/.test(text)
    ? finding
    : merge(finding, readPhrase(text));
}

/** Reads text: a sentence for the caller, which may wrap a status, a protocol code or a whole body. */
export function readProse(source: string, scope: Scope): Finding {
  const text = source.trim();
  const [prefix = "", named, bare] = STATUS_PREFIX.exec(text) ?? [];
  const status = Number(named ?? bare) || undefined;
  const [rpcPrefix = "", code] = RPC_PREFIX.exec(text) ?? [];
  const rest = text.slice((prefix || rpcPrefix).length);
  // Only a whole body, such as a stored Problem with many steps, has reason to be longer.
  const message = readMessage(
    /^[{[]/.test(rest) ? rest : rest.slice(0, MAX_ERROR_BYTES),
    within(scope, status ?? scope.status),
  );
  return status || code ? merge({ status, codes: code ? [code] : undefined }, message) : message;
}
