import { type Finding, merge, type Scope, withoutText } from "../finding.js";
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
  isObject,
  isRecord,
  listOf,
  matches,
  textOf,
} from "../values.js";
import { readElicitations } from "./agentProtocols.js";
import { readFieldError, readFieldMap, readFieldSentences } from "./fieldErrors.js";
import { readBody } from "./readBody.js";
import { readMembers } from "./readMembers.js";
import { toPointer } from "./toPointer.js";
import { isCode, NAMES, pick } from "./vocabulary.js";

const DAILY = /per.?day|daily/i;

function codesOf(fields: Fields): string[] {
  const codes: string[] = [];
  for (const value of pick(fields, NAMES.code)) {
    // AWS qualifies its codes with a namespace, and a problem type ends in its name.
    const code = idOf(value)?.slice(-200).replace(/^.*#/, "");
    if (isCode(code) && !failingStatusOf(code)) codes.push(code);
  }
  const grpc = fields.details && typeof fields.code === "number" ? GRPC_CODES[fields.code] : undefined;
  return grpc ? [grpc, ...codes] : codes;
}

/** The facts that an envelope states in its own members. */
function readFacts(fields: Fields, { now }: Scope): Finding {
  const pointer = toPointer(textOf(fields.param ?? fields.field));
  const statusUrl = textOf(fields.statusurl);
  const [scopes] = pick(fields, NAMES.scopes);
  return {
    codes: codesOf(fields),
    errors: pointer ? [{ pointer }] : undefined,
    reference: pick(fields, NAMES.reference).map(idOf).find(Boolean),
    retryable: flagOf(pick(fields, NAMES.retryable)[0]),
    delay: delayOf(fields.retryafterms, now, 1) ?? delayOf(pick(fields, NAMES.delay)[0], now),
    dailyCap:
      pick(fields, NAMES.policy)
        .flat()
        .some((name) => matches(DAILY, name)) || undefined,
    scopes: textOf(scopes)?.split(/[\s,]+/) ?? (scopes as string[] | undefined),
    link: textOf(pick(fields, NAMES.link)[0] ?? fieldsOf(listOf(fields.links)[0]).url),
    actions: statusUrl ? [{ kind: "check_status", href: statusUrl }] : undefined,
    kind: fields.blockreason ? "restricted" : undefined,
  };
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
    if (!isObject(value) || !NAMES.list.includes(name)) continue;
    if (Array.isArray(value))
      findings.push((name === "message" && readFieldSentences(value)) || readList(value, scope, name));
    else if (NAMES.map.includes(name)) {
      const isSingle = isRecord(value.Error) || textOf(value.message ?? value.detail);
      findings.push(isSingle ? readBody(value, scope) : readFieldMap(value, scope));
    }
  }
  return findings;
}

/** Reads the common run of JSON errors: a message, a code and some errors, under any names and nesting. */
export function readEnvelope(body: Fields, fields: Fields, outer: Scope): Finding {
  const members = readMembers(body, fields, outer.isDocument);
  // RFC 9457 ignores a member of the wrong type, where other APIs send numbers as text.
  const status = pick(fields, NAMES.status)
    .map((value) => (members.form && typeof value === "string" ? undefined : failingStatusOf(value)))
    .find(Boolean);
  const scope = { ...outer, status: status ?? outer.status, isDocument: false };
  const read = (value: unknown) => readBody(value, scope);

  // A long-running operation's error is a gRPC status, with or without details.
  const wrapped = pick(fields, NAMES.wrapper)
    .filter(isRecord)
    .map((inner) => read(fields.done ? { details: [], ...inner } : inner));
  const texts = pick(fields, NAMES.text).filter(textOf);
  const text = texts.find((value) => !isCode(value)) ?? (members.form ? undefined : fields.message);
  const notes = pick(fields, NAMES.notes)
    .filter(isRecord)
    .map((note) => withoutText(read(note)));
  const finding = merge(
    members,
    { status },
    fields.elicitations ? readElicitations(listOf(fields.elicitations)) : undefined,
    ...wrapped,
    members.form ? { detail: textOf(fields.detail) } : undefined,
    textOf(text) ? read(text) : undefined,
    readFacts(fields, scope),
    ...readErrors(fields, scope),
    ...notes,
    readHeaders(fields.headers, status ?? outer.status, scope.now),
  );
  // A reply that carries its exception was made by a debug handler, whose words are the exception's.
  return (fields.exception || fields.stacktrace) && (scope.status ?? 500) >= 500
    ? withoutText(finding)
    : finding;
}
