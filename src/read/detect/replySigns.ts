import type { Finding } from "../finding.js";
import { foldHeaders } from "../unwrap/readHeaders.js";
import { isDocumentType, type Reply } from "../unwrap/readReply.js";
import { type Fields, matches } from "../values.js";

interface ReplySign {
  holds(reply: Reply, headers: Fields): unknown;
  /** What the sign says, where the status and the body would not. */
  means?: Finding;
}

const SIGN_IN_URL =
  /^[^?#]*\/(?:log[-_]?[io]n|sign[-_]?in|sso|authorize|sessions?\/new)(?:\.\w+)?(?:[/?#]|$)|^https?:\/\/(?:login|signin|sso)\./i;
const SIGN_IN_TITLE = /<title>[^<]{0,60}\b(?:log|sign)[ -]?in\b/i;

/** The reasons for calling a reply a failure, whatever its body holds. */
const REPLY_SIGNS: Record<string, ReplySign> = {
  failingStatus: { holds: ({ status = 200 }) => status >= 400 },

  problemContentType: { holds: (_reply, headers) => isDocumentType(headers.contenttype) },

  /** A multi-status reply that we could not read to its end may hide any number of failures. */
  cutMultiStatus: {
    holds: ({ status, truncated }) => status === 207 && truncated,
    means: { outcome: "unknown" },
  },

  /** A server may ask for a sign-in before a write or after it. */
  signInPage: {
    holds({ status = 200, redirectedTo, body }, { contenttype, location }) {
      const page = redirectedTo ?? (status >= 300 && location);
      if (!page || matches(/json/, contenttype)) return false;
      return matches(SIGN_IN_URL, page) || matches(SIGN_IN_TITLE, body);
    },
    means: { kind: "unauthenticated", outcome: "unknown" },
  },
};

/** The first sign of failure in a reply's status, headers or URL. */
export function findReplySign(reply: Reply): ReplySign | undefined {
  const headers = foldHeaders(reply.headers);
  return Object.values(REPLY_SIGNS).find((sign) => sign.holds(reply, headers));
}
