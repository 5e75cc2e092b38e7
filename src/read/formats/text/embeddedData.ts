import type { Finding } from "../../finding.js";
import { MAX_TEXT } from "../../limits.js";
import { parseBody, parseJson } from "../../parse/parseBody.js";
import { type Literal, parseLiteral } from "../../parse/parseLiteral.js";
import type { Scope } from "../../scope.js";

/** JSON, a Python literal, a logged object, markup, or an exception's repr. */
const DATA_START =
  /^```|^"[{[]|(?:b?["'](?=\{))?(?:\[\s{0,20}){0,3}\{\s{0,20}(?:["']|\w+: )|^\[\s*["'{[]|<(?:[?!]|html|\w*Error\w*>)|(?<![\w.])[\w.]{0,99}(?:Error|Exception)\((?!s?\))/;

/** A body follows a label or a status. Data in mid-sentence is a quoted value, unless it opens like an error. */
const ENDS_A_LABEL = /(?:^|[:=.\n-]|\b[45]\d\d\b.{0,40})\s*$/;
const OPENS_LIKE_AN_ERROR = /^\W+(?:error|@type)|^[\w.]+\(/;

/** Where the data in a text starts, or -1. */
export function findDataStart(text: string): number {
  const head = text.slice(0, MAX_TEXT);
  return /[{[(<`]/.test(head) ? head.search(DATA_START) : -1;
}

function parseData(data: string): Literal {
  if (data.startsWith("<")) return { value: parseBody(data, true) };
  // JSON in quotes was encoded twice.
  const whole = parseJson(data.startsWith('"') ? String(parseBody(data)) : data);
  return whole ? { value: whole } : parseLiteral(data.replace(/^b?["']|^```\w*/, ""));
}

/** Reads the data that a text is or ends in. `lead` is what comes before it. */
export function readEmbeddedData(text: string, scope: Scope): { lead: string; finding: Finding } | undefined {
  const start = findDataStart(text);
  if (start < 0) return;
  const lead = text.slice(0, start);
  const data = text.slice(start);
  if (!ENDS_A_LABEL.test(lead.slice(-60)) && !OPENS_LIKE_AN_ERROR.test(data)) return;

  const { value, cut } = parseData(data);
  const finding = scope.read(value);
  if (cut === "limit") finding.truncated = true;
  // The rows that are missing from a batch may have been done.
  if (cut && finding.steps) finding.outcome = "unknown";
  return { lead, finding };
}
