import { redact, STACK } from "../../problem/redact.js";
import { MAX_TEXT } from "../limits.js";

/** Messages of runtimes, drivers and debug pages. No part of one was written for the caller. */
const DUMP = new RegExp(
  [
    /<(?:!doctype|html|head|body)\b|\[object Object\]/,
    /\b(?:Type|Reference|Range|Key|Attribute|Index|Name|Operational|Integrity|Programming)Error\b|NullPointer|^panic: /,
    /Cannot (?:read|set|destructure) propert|is not (?:a function|a constructor|iterable)\b|^\w+ is not defined$|is not an object \(|^Unexpected token .* JSON/,
    /object (?:has no attribute|is not subscriptable)|undefined method |nil pointer|Object reference not set|Call to a member function/,
    /constraint failed|violates [\w -]{1,20} constraint|Duplicate entry '|^Key \(.{1,99}\)=|SQLSTATE|\bORA-\d|E11000|no such (?:table|column)|(?:relation|column) "\S{1,99}" does not exist|syntax error at or near|SQL syntax|prisma\.\w+\./,
    /\bE(?:NOENT|ACCES|PERM|MFILE|NOSPC|ISDIR)\b|\[Errno /,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "i",
);

/** Data in the middle of a sentence, up to its last bracket or to the end if it was cut short. */
const RAW_DATA = /\[?\s?\{\s*\\?["'](?:[\s\S]*[}\]]|[\s\S]*)/;

/** Redaction can shorten a text, so it sees more than will be kept. */
const MAX_REDACTED = MAX_TEXT * 4;

function cleanOnce(text: string, onLimit: () => void): string {
  const stack = text.search(STACK);
  const message = stack < 0 ? text : text.slice(0, stack);
  if (DUMP.test(message) || (stack >= 0 && /^\S*(?:Error|Exception)\b/.test(message))) return "";
  const clean = redact(message)
    .replace(RAW_DATA, " …")
    .replace(/^(?:Error: |\s)+/, "")
    .trimEnd();
  if (clean.length <= MAX_TEXT) return clean === "…" ? "" : clean;
  onLimit();
  return `${clean.slice(0, MAX_TEXT - 1).replace(/[\ud800-\udbff]$|\S{0,80}$/, "")}…`;
}

/** Text that is fit to show and store, or nothing. Cleaning it again changes nothing. */
export function cleanText(source: string, onLimit: () => void): string | undefined {
  let text = source;
  if (text.length > MAX_REDACTED) {
    onLimit();
    // The last word may be half of a secret, which no pattern would know.
    text = text.slice(0, MAX_REDACTED).replace(/\S{1,200}$/, "");
  }
  // Taking one thing out can bring the halves of another together.
  for (let pass = 0; pass < 5 && text; pass++) {
    const clean = cleanOnce(text, onLimit);
    if (clean === text) return text;
    text = clean;
  }
}
