import type { Finding } from "../finding.js";
import { foldHeaders } from "../unwrap/readHeaders.js";
import { isDocumentType, type Reply } from "../unwrap/readReply.js";
import { type Fields, matches } from "../values.js";

const SIGN_IN_URL =
  /^[^?#]*\/(?:log[-_]?[io]n|sign[-_]?in|sso|authorize|sessions?\/new)(?:\.\w+)?(?:[/?#]|$)|^https?:\/\/(?:login|signin|sso)\./i;
const SIGN_IN_TITLE = /<title>[^<]{0,60}\b(?:log|sign)[ -]?in\b/i;

function isSignInPage(
  { status = 200, redirectedTo, body }: Reply,
  { contenttype, location }: Fields,
): boolean {
  const page = redirectedTo ?? (status >= 300 && location);
  if (!page || matches(/json/, contenttype)) return false;
  return matches(SIGN_IN_URL, page) || matches(SIGN_IN_TITLE, body);
}

/** If a reply is a failure whatever its body holds: what its status and its body would leave unsaid. */
export function findReplySign(reply: Reply): Finding | undefined {
  const { status = 200, truncated } = reply;
  if (status >= 400) return {};
  const headers = foldHeaders(reply.headers);
  if (isDocumentType(headers.contenttype)) return {};
  // A multi-status reply that we could not read to its end may hide any number of failures.
  if (status === 207 && truncated) return { outcome: "unknown" };
  // A server may ask for a sign-in before a write or after it.
  if (isSignInPage(reply, headers)) return { kind: "unauthenticated", outcome: "unknown" };
}
