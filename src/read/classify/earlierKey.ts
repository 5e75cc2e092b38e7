import { anyOf } from "../../problem/redactPatterns.js";
import type { Finding } from "../finding.js";
import { asTyped } from "../typography.js";

// These are matched against a failure's codes and words together.
const STILL_RUNNING = anyOf(
  [
    /key.?in.?use|request.?(?:already.?)?in.?progress|concurrent.?idempoten/,
    /\b(?:request|key|attempt)\b.{0,60}(?:(?:still|already|currently) (?:being process|in progress|running|processing)|or in progress)/,
  ],
  "i",
);
const ALREADY_USED = anyOf(
  [
    /idempotency.?error|duplicate.?request/,
    /idempoten.{0,120}(?:used|mismatch|different|duplicate|conflict)|(?:used|duplicate).{0,60}idempoten/,
    /\brequest (?:was |has been |has )?already (?:been )?(?:processed|submitted|received)/,
  ],
  "i",
);
/** The IETF draft gives a 409 this one meaning, so under that status less proof is needed. */
const CLASHING = /idempoten|(?:still|already) (?:being process|in progress|running|processing)/i;

/** Each wording above holds one of these, and most failures hold none. */
const CLUE = /idempoten|duplicate|proce|progress|running|already|in.?use/i;

/**
 * Whether the server turned this request down because of an earlier one with the same key. That one may
 * have done the work, so the refusal does not show that nothing happened.
 */
export function findEarlierKey(finding: Finding): "running" | "used" | undefined {
  const { status, type, title, detail, codes, errors } = finding;
  const first = errors?.[0];
  const words = [type, title, detail, codes, first?.code, first?.detail].join(" ");
  if (!CLUE.test(words)) return;
  const said = asTyped(words.slice(0, 1000));
  if (STILL_RUNNING.test(said) || (status === 409 && CLASHING.test(said))) return "running";
  if (ALREADY_USED.test(said) && !/\bis (?:missing|required)/.test(said)) return "used";
}
