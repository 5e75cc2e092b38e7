import { STOPPED } from "../../problem/kinds.js";
import { declaredEffect, type ReadContext } from "../context.js";
import type { Finding } from "../finding.js";
import { parseLiteral } from "../parse/parseLiteral.js";
import { readConnection } from "../unwrap/readConnection.js";
import { foldHeaders } from "../unwrap/readHeaders.js";
import type { Reply } from "../unwrap/readReply.js";
import { asRecord, isObject, matches } from "../values.js";

const JSON_OR_XML = /^(?:application|text)\/(?:[\w.-]+\+)?(?:json|xml)\s*(?:;|$)/i;

/** "Created" and "Accepted" say what became of a write, where a 200 leaves that to its body. */
const CONCLUSIVE = [201, 202];

/** Whether a text opens JSON or XML that it does not close. */
function endsEarly(text: string): boolean {
  const trimmed = text.trim();
  if (trimmed.startsWith("<")) return !trimmed.endsWith(">");
  if (!/^[{[]/.test(trimmed)) return false;
  const { cut } = parseLiteral(trimmed);
  return cut === "end" || (cut === "limit" && !/[}\]]/.test(trimmed.slice(-1)));
}

/** Why a body is not whole. A stream or a long download that is still on its way has no such fault. */
function findFault(reply: Reply, hasLength: boolean, signal?: AbortSignal): Finding | undefined {
  const { body, brokenBy, stalled, truncated } = reply;
  if (typeof body !== "string") return;
  if (brokenBy) return readConnection(asRecord(brokenBy), signal) ?? { kind: "network" };
  if (!truncated) return endsEarly(body) ? { kind: "network" } : undefined;
  // Streams that call themselves JSON pause between whole objects, or between the items of one list.
  const isMidAnswer = hasLength || (!/^\s*\[/.test(body) && endsEarly(body));
  return stalled && isMidAnswer ? { kind: "timeout" } : undefined;
}

/** The failure of a 2xx whose JSON or XML did not arrive whole, and so may have told of any outcome. */
export function findUnreadAnswer(reply: Reply, parsed: unknown, context: ReadContext): Finding | undefined {
  const { status = 200, body } = reply;
  if (isObject(parsed) || typeof body !== "string" || status >= 300 || CONCLUSIVE.includes(status)) return;
  const { contenttype, contentlength } = foldHeaders(reply.headers);
  const fault = matches(JSON_OR_XML, contenttype) && findFault(reply, !!contentlength, context.signal);
  if (!fault) return;
  // The caller of a read can go on waiting, and needs no word of its own abort.
  if (declaredEffect(context) === "read" && (fault.code === STOPPED || (reply.stalled && !reply.brokenBy)))
    return;
  return { ...fault, outcome: "unknown", truncated: true };
}
