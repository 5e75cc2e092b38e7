import { isPlainProse, redact, STACK } from "../../problem/redact.js";
import { MAX_TEXT } from "../limits.js";
import { isDump } from "./isDump.js";

/** Data or an object's repr in the middle of a sentence, up to its last bracket or to the end if it was cut short. */
const RAW_DATA = /(?:\[?\s?\{\s*\\?["']|\s?\b[A-Z][\w.]{1,80}\(\w+=)(?:[\s\S]*[}\])]|[\s\S]*)/;

/** Redaction can shorten a text, so it sees more than will be kept. */
const MAX_REDACTED = MAX_TEXT * 4;

function cleanOnce(text: string, onLimit: () => void): string {
  const stack = text.search(STACK);
  const message = stack < 0 ? text : text.slice(0, stack);
  if (isDump(message) || (stack >= 0 && /^\S*(?:Error|Exception)\b/.test(message))) return "";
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
  if (isPlainProse(source) && !source.startsWith("Error: "))
    return isDump(source) ? undefined : source.trimEnd();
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
