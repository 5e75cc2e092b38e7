import { type Finding, merge } from "../finding.js";
import { parseBody } from "../parse/parseBody.js";
import type { Scope } from "../scope.js";
import { asFailingStatus, matches } from "../values.js";
import { foldHeaders, readHeaders } from "./readHeaders.js";

/** An HTTP reply, whichever client received it. */
export interface Reply extends Pick<Finding, "status" | "method" | "url" | "truncated" | "earlierRequest"> {
  headers?: unknown;
  /** Text, or a value that the client has parsed. */
  body?: unknown;
  /** The error that ended the body early. */
  brokenBy?: unknown;
  /** The body had fallen silent when the wait for it ended. */
  stalled?: boolean;
  /** The URL that the reply came from, if a redirect led there. */
  redirectedTo?: string;
}

export const isDocumentType = (type: unknown): boolean => matches(/^application\/problem\+/i, type);

/** Reads a reply's body, and adds what its status and headers say. */
export function readReply(reply: Reply, scope: Scope): Finding {
  const { method, url, truncated } = reply;
  const headers = foldHeaders(reply.headers);
  const status = asFailingStatus(reply.status);
  const body = parseBody(reply.body, !!status);
  const found = scope.under(reply.status, isDocumentType(headers.contenttype)).read(body);
  const sent = readHeaders(reply.headers && headers, status, scope.now);

  const finding =
    found.form === "problem"
      ? { ...found, delay: sent?.delay, reference: found.reference ?? sent?.reference }
      : merge({ status, delay: sent?.delay, retryable: sent?.retryable, method, truncated }, found, sent);
  // A server redirects a write after it has handled it.
  const earlierRequest = reply.redirectedTo ? "sent" : (reply.earlierRequest ?? found.earlierRequest);
  // A spread here would triple the cost of a batch's rows.
  return Object.assign(finding, { url, body, earlierRequest });
}
