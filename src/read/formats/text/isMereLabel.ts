import { anyOf } from "../../../problem/redactPatterns.js";

/** "…responded with status 503", "(HTTP 429)", "<Response [404]>". */
export const STATUS_MENTION =
  /\b(?:HTTP(?: ?error| status)?|status(?:[ _]?code)?(?: of)?|Response)[ :=[]{1,3}([45]\d\d)\b/i;

const ANNOUNCES = /error|fail|exception|cannot|could not|unable|status|said|return|respon|^\w+:\s*$/i;

const TELLS_MORE = anyOf(
  [
    // A count.
    /\b\d+\b/,
    // A second clause or sentence, unless it only introduces the body.
    /(?:[,;.] | - |\n)(?!(?:details|body|response|message):\s*$)\S/,
    /\b(?:but|after|then|and|partial\w*|created|saved|sent|succe\w+ly)\b/,
    // An earlier attempt.
    /\b(?:retr(?:y|ies|ied)|attempts)\b/,
  ],
  "i",
);

/** "Export failed:" speaks for the whole call, where "Saved 3 rows, then:" tells of other work. */
export function isMereLabel(lead: string): boolean {
  if (lead.length > 200) return false;
  const words = lead.replace(STATUS_MENTION, "status").replace(/https?:\S+/g, "");
  return ANNOUNCES.test(words) && !TELLS_MORE.test(words);
}
