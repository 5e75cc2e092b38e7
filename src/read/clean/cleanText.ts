import { findStack, isPlainProse, redact } from "../../problem/redact.js";
import { MAX_TEXT } from "../limits.js";
import { asTyped } from "../typography.js";
import { isDump } from "./isDump.js";

/** Data or an object's repr in the middle of a sentence, up to its last bracket or to the end if it was cut short. */
const RAW_DATA = /(?:\[?\s?\{\s*\\?["'“‘]|\s?\b[A-Z][\w.]{1,80}\(\w+=)(?:.*[}\])]|.*)/s;

/** Redaction can shorten a text, so it sees more than will be kept. */
const MAX_REDACTED = MAX_TEXT * 4;

/** Taking one thing out can bring the halves of another together. A text that never settles is withheld. */
const MAX_PASSES = 5;

/** The text before its stack, unless it is an exception's own. */
function findMessage(text: string): string {
  const stack = findStack(asTyped(text));
  if (stack < 0) return text;
  const message = text.slice(0, stack);
  return /^\S*(?:Error|Exception)\b/.test(message) ? "" : message;
}

const withoutRawData = (text: string): string => (/[{(]/.test(text) ? text.replace(RAW_DATA, " …") : text);

/** Cuts at the end of a word, and never inside a character. */
const clip = (text: string): string =>
  `${text.slice(0, MAX_TEXT - 1).replace(/[\ud800-\udbff]$|\S{0,80}$/, "")}…`;

function cleanOnce(text: string, onLimit: () => void): string {
  const message = findMessage(text);
  if (isDump(message)) return "";
  const clean = withoutRawData(redact(message))
    .replace(/^(?:Error:\s|\s)+/, "")
    .trimEnd();
  if (clean.length <= MAX_TEXT) return clean === "…" ? "" : clean;
  onLimit();
  return clip(clean);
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
  for (let pass = 0; pass < MAX_PASSES && text; pass++) {
    const clean = cleanOnce(text, onLimit);
    if (clean === text) return text;
    text = clean;
  }
}
