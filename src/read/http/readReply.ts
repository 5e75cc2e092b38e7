import { parseBody } from "../bodies/parseBody.js";
import { readBody } from "../bodies/readBody.js";
import { type Finding, merge, type Scope, within } from "../finding.js";
import { failingStatusOf, matches } from "../values.js";
import { headersOf, readHeaders } from "./readHeaders.js";

/** An HTTP reply, whichever client received it. */
export interface Reply {
  status?: number;
  headers?: unknown;
  /** Text, or a value that the client has parsed. */
  body?: unknown;
  method?: string;
  url?: string;
  truncated?: true;
}

export const isDocumentType = (type: unknown): boolean => matches(/^application\/problem\+/i, type);

export function readReply(reply: Reply, scope: Scope): Finding {
  const { method, url, truncated } = reply;
  const headers = headersOf(reply.headers);
  const status = failingStatusOf(reply.status);
  const body = parseBody(reply.body);
  const found = readBody(body, within(scope, reply.status, isDocumentType(headers.contenttype)));
  const sent = readHeaders(reply.headers && headers, status, scope.now);
  if (found.form === "problem") {
    return {
      ...found,
      delay: sent?.delay,
      reference: found.reference ?? sent?.reference,
      url,
      body,
    };
  }
  return merge(
    { status, delay: sent?.delay, retryable: sent?.retryable, method, url, truncated, body },
    found,
    sent,
  );
}
