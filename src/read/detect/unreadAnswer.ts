import { STOPPED } from "../../problem/kinds.js";
import { declaredEffect, type ReadContext } from "../context.js";
import type { Finding } from "../finding.js";
import { parseLiteral } from "../parse/parseLiteral.js";
import { readConnection } from "../unwrap/readConnection.js";
import { foldHeaders } from "../unwrap/readHeaders.js";
import type { Reply } from "../unwrap/readReply.js";
import { asRecord, type Fields, isObject, matches } from "../values.js";

const JSON_OR_XML = /^(?:application|text)\/(?:[\w.-]+\+)?(?:json|xml)\s*(?:;|$)/i;

/** "Created" and "Accepted" say what became of a write, where a 200 leaves that to its body. */
const CONCLUSIVE = [201, 202];
const PARTIAL_CONTENT = 206;

/** Whether a text opens JSON or XML that it does not close. */
function endsEarly(body: string, contentType: unknown): boolean {
  const text = body.trim();
  if (matches(/xml/i, contentType)) return text.startsWith("<") && !text.endsWith(">");
  if (!/^[{[]/.test(text)) return false;
  const { cut } = parseLiteral(text);
  const endsInBracket = /[}\]]/.test(text.slice(-1));
  // An apostrophe in a comment would pass for a string that never ends.
  return endsInBracket ? cut === "end" && !text.includes("'") : !!cut;
}

/** Why a body is not whole. A stream or a long download that is still on its way has no such fault. */
function findFault(reply: Reply, text: string, headers: Fields, signal?: AbortSignal): Finding | undefined {
  const { status, brokenBy, stalled, truncated } = reply;
  if (brokenBy) return readConnection(asRecord(brokenBy), signal) ?? { kind: "network" };
  if (status === PARTIAL_CONTENT || (truncated && !stalled)) return;
  const isOpen = endsEarly(text, headers.contenttype);
  if (!stalled) return isOpen ? { kind: "network" } : undefined;
  // Streams that call themselves JSON pause between whole objects, or between the items of one list.
  const isMidAnswer = headers.contentlength || (isOpen && !/^\s*\[/.test(text));
  return isMidAnswer ? { kind: "timeout" } : undefined;
}

/** The failure of a 2xx whose JSON or XML did not arrive whole, and so may have told of any outcome. */
export function findUnreadAnswer(reply: Reply, parsed: unknown, context: ReadContext): Finding | undefined {
  const { status = 200, body, stalled } = reply;
  if (isObject(parsed) || typeof body !== "string" || status >= 300 || CONCLUSIVE.includes(status)) return;
  const headers = foldHeaders(reply.headers);
  const fault = matches(JSON_OR_XML, headers.contenttype) && findFault(reply, body, headers, context.signal);
  if (!fault) return;
  // The caller of a read can go on waiting, and needs no word of its own abort.
  const isLeftToCaller = declaredEffect(context) === "read" && (stalled || fault.code === STOPPED);
  return isLeftToCaller ? undefined : { ...fault, outcome: "unknown", truncated: true };
}
