import { STACK } from "../problem/redact.js";
import { REDACTED, redactSecrets } from "../problem/redactSecrets.js";

const LEAD_IN = 40;
const LONGEST_QUOTE = 80;

/** The JSON pattern stops at the first name, so that no value is ever quoted. */
const PATTERNS = {
  "A stack trace": STACK,
  "An object turned into text": /\[object [A-Z]\w*\]/g,
  "Raw JSON": /\{\s*\\*"[^"\n]{1,80}"\s*:(?=\s*(?:\\*"|[-\d{[]|true|false|null))/g,
};

/** The words that come before `index` on its line, by which the place can be found. */
function leadIn(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - LEAD_IN), index);
  return before.slice(before.lastIndexOf("\n") + 1).trimStart();
}

/** Says which sorts of internals the text holds, and where. It quotes only from a redacted copy. */
export function findInternals(shown: string): string[] {
  // Redaction drops invisible characters too, and that must not be taken for a secret.
  const text = shown.replace(/\p{Cf}|[^\P{Cc}\n\t]/gu, "");
  const safe = redactSecrets(text);

  const found = Object.entries(PATTERNS).flatMap(([sort, pattern]) => {
    const [match] = safe.matchAll(pattern);
    if (!match) return [];
    const quote = match[0].slice(0, LONGEST_QUOTE).replace(/\s+/g, " ");
    return `${sort} is shown: ${(leadIn(safe, match.index) + quote).trim()}`;
  });
  if (safe === text) return found;

  const start = safe.split("").findIndex((character, index) => character !== text[index]);
  return [`A secret is shown: ${leadIn(safe, start)}${REDACTED}`, ...found];
}
