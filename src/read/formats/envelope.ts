import { type Finding, merge, withoutText } from "../finding.js";
import { readExtensions, readOwnMembers } from "../members.js";
import { toPointer } from "../parse/toPointer.js";
import type { Scope } from "../scope.js";
import { asTyped } from "../typography.js";
import { readHeaders } from "../unwrap/readHeaders.js";
import { asFailingStatus, asText, type Fields, isRecord, matches } from "../values.js";
import { type ByRole, isCode, isDebugOutput, playsRole, sortByRole, TYPE_URI } from "../vocabulary.js";
import { readFacts } from "./envelopeFacts.js";
import { readErrorList } from "./errorList.js";
import { readFieldMap } from "./fieldMap.js";
import type { Data } from "./format.js";

/** Reads the members of RFC 9457, if an envelope is a problem document by its content type or its shape. */
function readDocument({ body, fields }: Data, { isDocument }: Scope): Finding | undefined {
  const title = asText(fields.title);
  const hasItsShape = matches(TYPE_URI, fields.type) || (title && (fields.status || fields.detail));
  if (!isDocument && !hasItsShape) return;
  return {
    form: "document",
    type: asText(fields.type),
    title,
    instance: asText(fields.instance),
    extensions: readExtensions(body),
  };
}

/** class-validator, as NestJS sends it, names the field only at the start of each sentence. */
const FIELD_SENTENCE =
  /^([\w.]+\.)?(?:(?:nested )?property |each value in )?([a-z_]\w*) (?:must|should|has to) /;

/** A sentence before a single word, and never a word that is there as a code. */
function chooseMessage({ text = [], code }: ByRole): unknown {
  const texts = text.filter(asText);
  return texts.find((value) => !isCode(value)) ?? texts.find((value) => !code?.includes(value));
}

function readFieldSentences(sentences: unknown[]): Finding | undefined {
  if (!sentences.every(asText)) return;
  const errors = (sentences as string[]).map((detail) => {
    const [, parent = "", name] = FIELD_SENTENCE.exec(asTyped(detail.slice(0, 300))) ?? [];
    return { pointer: name && toPointer(parent + name), detail };
  });
  return { errors };
}

/** Reads the members that list errors, or map fields to them. */
function readErrors(fields: Fields, scope: Scope): Finding[] {
  const findings: Finding[] = [];
  for (const name in fields) {
    const value = fields[name];
    if (Array.isArray(value) && playsRole(name, "list")) {
      findings.push((name === "message" && readFieldSentences(value)) || readErrorList(value, scope, name));
    } else if (isRecord(value) && (playsRole(name, "map") || (name === "data" && fields.status === "fail"))) {
      const isOneError = value.Error || value.error || asText(value.message ?? value.detail);
      findings.push(isOneError ? scope.read(value) : readFieldMap(value, scope));
    }
  }
  return findings;
}

function findOwnStatus({ status = [] }: ByRole, isDocument: boolean): number | undefined {
  // RFC 9457 ignores a member of the wrong type, where other APIs send numbers as text.
  return asFailingStatus(status.find((value) => !(isDocument && asText(value)) && asFailingStatus(value)));
}

/** The common run of JSON errors: a message, a code and some errors, under any names and nesting. */
export function readEnvelope(data: Data, outer: Scope): Finding {
  const { body, fields } = data;
  const byRole = sortByRole(fields);
  const { wrapper = [], note = [] } = byRole;
  const document = readDocument(data, outer);
  const status = findOwnStatus(byRole, !!document);
  const scope = outer.under(status ?? outer.status);
  const message = document ? (fields.detail ?? fields.message) : chooseMessage(byRole);

  // A long-running operation's error is a gRPC status, with or without details.
  const wrapped = wrapper
    .filter(isRecord)
    .map((inner) => scope.read(fields.done ? { details: [], ...inner } : inner));
  const notes = note.filter(isRecord).map((inner) => withoutText(scope.read(inner)));
  const finding = merge(
    document,
    byRole.stated && readOwnMembers(fields),
    { status, envelope: body },
    ...wrapped,
    scope.read(asText(message)),
    readFacts(fields, byRole, scope.now),
    ...readErrors(fields, scope),
    ...notes,
    readHeaders(fields.headers, scope.status, scope.now),
  );
  return isDebugOutput(fields) && (scope.status ?? 500) >= 500 ? withoutText(finding) : finding;
}
