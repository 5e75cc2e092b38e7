import { type Finding, merge, type Scope, within, withoutText } from "../finding.js";
import { delayOf } from "../http/delays.js";
import { readHeaders } from "../http/readHeaders.js";
import { GRPC_CODES } from "../judge/codes.js";
import { MAX_ITEMS } from "../limits.js";
import {
  type Fields,
  failingStatusOf,
  fieldsOf,
  flagOf,
  idOf,
  isRecord,
  listOf,
  matches,
  recordOf,
  textOf,
} from "../values.js";
import { readRpcError } from "./agentProtocols.js";
import { readFieldError, readFieldMap, readFieldSentences } from "./fieldErrors.js";
import { readBody } from "./readBody.js";
import { readDocument, readOwnMembers } from "./readMembers.js";
import { toPointer } from "./toPointer.js";
import { isCode, type Parts, partsOf, playsRole } from "./vocabulary.js";

function codesOf({ code, details }: Fields, parts: Parts): string[] {
  const grpc = details ? GRPC_CODES[Number(idOf(code))] : undefined;
  const codes = grpc ? [grpc] : [];
  for (const value of parts.code ?? []) {
    const candidate = idOf(value);
    // AWS qualifies its codes with a namespace.
    if (isCode(candidate) && !failingStatusOf(candidate)) codes.push(candidate.replace(/^[\w.]+#/, ""));
  }
  return codes;
}

/** A sentence before a single word, and never a word that is there as a code. */
function messageOf({ text = [], code }: Parts): unknown {
  const texts = text.filter(textOf);
  return texts.find((value) => !isCode(value)) ?? texts.find((value) => !code?.includes(value));
}

/** The facts that an envelope states in its own members. */
function readFacts(fields: Fields, parts: Parts, now: number): Finding {
  const facts: Finding = { codes: codesOf(fields, parts) };
  const { pointer, param, field, retryafterms, statusurl, links } = fields;
  const path = textOf(pointer ?? param ?? field);
  if (path) facts.errors = [{ pointer: toPointer(path) }];
  if (parts.reference) facts.reference = idOf(parts.reference[0]);
  if (parts.retryable) facts.retryable = flagOf(parts.retryable[0]);
  if (parts.delay || retryafterms)
    facts.delay = delayOf(retryafterms, now, 1) ?? delayOf(parts.delay?.[0], now);
  if (parts.policy?.flat().some((name) => matches(/per.?day|daily/i, name))) facts.dailyCap = true;
  if (parts.scopes) facts.scopes = textOf(parts.scopes[0])?.split(/[\s,]+/) ?? (parts.scopes[0] as string[]);
  if (parts.link || links) facts.link = textOf(parts.link?.[0] ?? recordOf(listOf(links)[0]).url);
  if (statusurl) facts.actions = [{ kind: "check_status", href: textOf(statusurl) }];
  if (fields.blockreason) facts.kind = "restricted";
  return facts;
}

function readEntry(entry: unknown, scope: Scope, list?: string): Finding {
  const fields = fieldsOf(entry);
  const type = textOf(fields["@type"] ?? fields.type);
  if (type?.endsWith("rpc.DebugInfo")) return {};
  const error = readFieldError(fields, list);
  if (error) return { errors: [error], status: failingStatusOf(fields.status), likely: "invalid_input" };
  // Connect keeps the JSON form of a Google detail in `debug`.
  const finding = readBody(type?.startsWith("google.rpc.") ? fields.debug : entry, scope);
  const detail = finding.detail ?? finding.title;
  return detail ? merge({ errors: [{ detail }] }, withoutText(finding)) : finding;
}

/** Reads a list of errors. Those that name no field are kept as errors without a pointer. */
export function readList(entries: unknown[], scope: Scope, name?: string): Finding {
  const findings = entries.slice(0, MAX_ITEMS).map((entry) => readEntry(entry, scope, name));
  return merge(...findings, entries.length > MAX_ITEMS ? { truncated: true } : undefined);
}

function readErrors(fields: Fields, scope: Scope): Finding[] {
  const findings: Finding[] = [];
  for (const name in fields) {
    const value = fields[name];
    if (Array.isArray(value) && playsRole(name, "list")) {
      findings.push((name === "message" && readFieldSentences(value)) || readList(value, scope, name));
    } else if (isRecord(value) && (playsRole(name, "map") || (name === "data" && fields.status === "fail"))) {
      const isOneError = value.Error || textOf(value.message ?? value.detail);
      findings.push(isOneError ? readBody(value, scope) : readFieldMap(value, scope));
    }
  }
  return findings;
}

/** Reads the common run of JSON errors: a message, a code and some errors, under any names and nesting. */
export function readEnvelope(body: Fields, fields: Fields, outer: Scope): Finding {
  const parts = partsOf(fields);
  const document = readDocument(body, fields, outer.isDocument);
  // RFC 9457 ignores a member of the wrong type, where other APIs send numbers as text.
  const status = parts.status
    ?.map((value) => (document && textOf(value) ? undefined : failingStatusOf(value)))
    .find(Boolean);
  const scope = within(outer, status ?? outer.status);
  const text = document ? (fields.detail ?? fields.message) : messageOf(parts);
  // A long-running operation's error is a gRPC status, with or without details.
  const wrapped = parts.wrapper
    ?.filter(isRecord)
    .map((inner) => readBody(fields.done ? { details: [], ...inner } : inner, scope));
  const notes = parts.note?.filter(isRecord).map((note) => withoutText(readBody(note, scope)));

  const finding = merge(
    document,
    parts.stated && readOwnMembers(fields),
    { status },
    readRpcError(fields),
    ...(wrapped ?? []),
    readBody(textOf(text), scope),
    readFacts(fields, parts, scope.now),
    ...readErrors(fields, scope),
    ...(notes ?? []),
    readHeaders(fields.headers, scope.status, scope.now),
  );
  // A reply that carries its exception was made by a debug handler, whose words are the exception's.
  return (fields.exception || fields.stacktrace) && (scope.status ?? 500) >= 500
    ? withoutText(finding)
    : finding;
}
