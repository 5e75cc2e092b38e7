import type { Finding } from "../finding.js";
import { asTyped } from "../typography.js";

/** These are matched against a failure's codes and words together. */
const STILL_RUNNING = [
  /key.?in.?use|request.?(?:already.?)?in.?progress|concurrent.?idempoten/i,
  /\b(?:request|key|attempt)\b.{0,60}(?:(?:still|already|currently) (?:being process|in progress|running|processing)|or in progress)/i,
];
const ALREADY_USED = [
  /idempotency.?error|duplicate.?request/i,
  /idempoten.{0,120}(?:used|mismatch|different|duplicate|conflict)|(?:used|duplicate).{0,60}idempoten/i,
  /\brequest (?:was |has been |has )?already (?:been )?(?:processed|submitted|received)/i,
];

/**
 * Whether the server turned this request down because of an earlier one with the same key. That one may
 * have done the work, so the refusal does not show that nothing happened.
 */
export function findEarlierKey(finding: Finding): "running" | "used" | undefined {
  const { status, type, title, detail, codes, errors } = finding;
  const [first] = errors ?? [];
  const said = asTyped([type, title, detail, codes, first?.code, first?.detail].join(" ").slice(0, 1000));
  if (!/idempoten|request|key|already|still/i.test(said)) return;
  // The IETF draft gives a 409 this one meaning.
  const isClash =
    status === 409 &&
    /idempoten|(?:still|already) (?:being process|in progress|running|processing)/i.test(said);
  if (isClash || STILL_RUNNING.some((mark) => mark.test(said))) return "running";
  return !/\bis (?:missing|required)/.test(said) && ALREADY_USED.some((mark) => mark.test(said))
    ? "used"
    : undefined;
}
