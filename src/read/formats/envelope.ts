import { type Finding, merge, withoutText } from "../finding.js";
import { readOwnMembers } from "../members.js";
import { toPointer } from "../parse/toPointer.js";
import type { Scope } from "../scope.js";
import { asTyped } from "../typography.js";
import { readHeaders } from "../unwrap/readHeaders.js";
import { type Fields, failingStatusOf, isRecord, textOf } from "../values.js";
import { isCode, isDebugOutput, type Parts, partsOf, playsRole } from "../vocabulary.js";
import { readDocument } from "./document.js";
import { readFacts } from "./envelopeFacts.js";
import { readErrorList } from "./errorList.js";
import { fieldMap } from "./fieldMap.js";
import type { Data, Format } from "./format.js";

/** class-validator, as NestJS sends it, names the field only at the start of each sentence. */
const FIELD_SENTENCE =
  /^([\w.]+\.)?(?:(?:nested )?property |each value in )?([a-z_]\w*) (?:must|should|has to) /;

/** A sentence before a single word, and never a word that is there as a code. */
function messageOf({ text = [], code }: Parts): unknown {
  const texts = text.filter(textOf);
  return texts.find((value) => !isCode(value)) ?? texts.find((value) => !code?.includes(value));
}

function readSentences(sentences: unknown[]): Finding | undefined {
  if (!sentences.every(textOf)) return;
  const errors = (sentences as string[]).map((detail) => {
    const [, parent = "", name] = FIELD_SENTENCE.exec(asTyped(detail.slice(0, 300))) ?? [];
    return { pointer: name && toPointer(parent + name), detail };
  });
  return { errors };
}

function readErrors(fields: Fields, scope: Scope): Finding[] {
  const findings: Finding[] = [];
  for (const name in fields) {
    const value = fields[name];
    if (Array.isArray(value) && playsRole(name, "list")) {
      findings.push((name === "message" && readSentences(value)) || readErrorList(value, scope, name));
    } else if (isRecord(value) && (playsRole(name, "map") || (name === "data" && fields.status === "fail"))) {
      const isOneError = value.Error || value.error || textOf(value.message ?? value.detail);
      findings.push(isOneError ? scope.read(value) : fieldMap.read(value, scope));
    }
  }
  return findings;
}

function readEnvelope(data: Data, outer: Scope): Finding {
  const { body, fields } = data;
  const parts = partsOf(fields);
  const document = readDocument(data, outer);
  // RFC 9457 ignores a member of the wrong type, where other APIs send numbers as text.
  const status = parts.status
    ?.map((value) => (document && textOf(value) ? undefined : failingStatusOf(value)))
    .find(Boolean);
  const scope = outer.under(status ?? outer.status);
  const text = document ? (fields.detail ?? fields.message) : messageOf(parts);
  // A long-running operation's error is a gRPC status, with or without details.
  const wrapped = parts.wrapper
    ?.filter(isRecord)
    .map((inner) => scope.read(fields.done ? { details: [], ...inner } : inner));
  const notes = parts.note?.filter(isRecord).map((note) => withoutText(scope.read(note)));

  const finding = merge(
    document,
    parts.stated && readOwnMembers(fields),
    { status, envelope: body },
    ...(wrapped ?? []),
    scope.read(textOf(text)),
    readFacts(fields, parts, scope.now),
    ...readErrors(fields, scope),
    ...(notes ?? []),
    readHeaders(fields.headers, scope.status, scope.now),
  );
  return isDebugOutput(fields) && (scope.status ?? 500) >= 500 ? withoutText(finding) : finding;
}

/** The common run of JSON errors: a message, a code and some errors, under any names and nesting. */
export const envelope: Format<Data> = { match: (data) => data, read: readEnvelope };
