import { isSecretName } from "../../problem/isSecretName.js";
import type { FieldError } from "../../problem/problem.js";
import { REDACTED } from "../../problem/redactSecrets.js";
import { descend, type Finding, type Scope } from "../finding.js";
import { MAX_ITEMS } from "../limits.js";
import {
  type Fields,
  fieldsOf,
  fold,
  idOf,
  isObject,
  isRecord,
  listOf,
  matches,
  recordOf,
  textOf,
} from "../values.js";
import { segmentsOf, toPointer } from "./toPointer.js";
import { isCode, isKnownName, partsOf, playsRole } from "./vocabulary.js";

/** Pydantic's `loc` starts with the part of the request, and may end in the branch of a union. */
function pathOfLocation(location: unknown[], type: unknown): unknown[] {
  if (type === "json_invalid") return [];
  const path = location.slice(matches(/^(?:body|query|path|cookie)$/, location[0]) ? 1 : 0);
  return path.filter(
    (key, index) => index === 0 || !matches(/^(?:int|str|float|bool)$|\[|^constrained-/, key),
  );
}

function pathOf(issue: Fields, list?: string): unknown {
  if (Array.isArray(issue.loc)) return pathOfLocation(issue.loc, issue.type);
  // A GraphQL error's path leads into the response, not the input.
  if (issue.locations || issue.extensions) return;
  const source = fieldsOf(issue.source);
  const missing = textOf(recordOf(issue.params).missingProperty);
  if (missing) return `${textOf(issue.instancepath) ?? ""}/${missing}`;
  const named = list?.startsWith("invalid") ? issue.name : issue.locationtype ? issue.location : issue.in;
  return (
    source.pointer ??
    source.parameter ??
    (issue.fields ? listOf(issue.fields)[0] : partsOf(issue).field?.[0]) ??
    named
  );
}

/** Reads one error of a list, if it is about the input. */
export function readFieldError(issue: Fields, list?: string): FieldError | undefined {
  const [part, name] = listOf(issue.loc);
  const header = textOf(part === "header" ? name : recordOf(issue.source).header);
  const path = header ?? pathOf(issue, list);
  if (path === undefined) return;
  const pointer = toPointer(path);
  const complaint = [...(partsOf(issue).complaint ?? []), ...Object.values(recordOf(issue.constraints))].find(
    textOf,
  ) as string | undefined;
  // Validators like to quote the value that they turned down.
  const secret =
    pointer &&
    isSecretName(pointer.slice(pointer.lastIndexOf("/") + 1)) &&
    idOf(
      issue.value ?? issue.input ?? issue.rejectedvalue ?? issue.received ?? recordOf(issue.context).value,
    );
  const detail = secret && secret.length > 2 ? complaint?.replaceAll(secret, REDACTED) : complaint;
  // A header is no part of the input, so no pointer leads to it.
  if (header) return { detail: detail ? `${header}: ${detail}` : header };
  const allowed = issue.allowed ?? issue.values ?? issue.options ?? recordOf(issue.params).allowedValues;
  return {
    pointer,
    detail,
    code: [issue.code, issue.errorcode, issue.statuscode, issue.keyword, issue.type].find(isCode),
    expected: textOf(issue.expected),
    allowed: allowed as string[] | undefined,
  };
}

const holdsOnlyMessages = (value: unknown, depth: number): boolean =>
  isObject(value) &&
  depth < 8 &&
  Object.values(value)
    .slice(0, 20)
    .every(
      (member) =>
        (Array.isArray(value) && typeof member === "string") || holdsOnlyMessages(member, depth + 1),
    );

/** Whether a whole body maps field names to lists of messages, as Django REST framework and Rails send. */
export function isFieldMap(body: Fields, { status = 400, isDocument }: Scope): boolean {
  if ((status !== 400 && status !== 422) || isDocument) return false;
  // A list holds one map for each item that was sent, where a list of strings is only messages.
  if (Array.isArray(body)) return isRecord(body[0]) && holdsOnlyMessages(body.slice(0, MAX_ITEMS), 0);
  const names = Object.keys(body);
  // Go's validators give each field one sentence, with no list around it.
  const isComplaint = (name: string) =>
    !isKnownName(fold(name)) && matches(/^(?:must|cannot|can't|is|should) /, body[name]);
  if (!(holdsOnlyMessages(body, 0) || names.some(isComplaint))) return false;
  const isEnvelope = (name: string) =>
    /^(?!nonfield)\w*(?:errors?|errormessages)$/.test(fold(name)) ||
    (names.length === 1 && playsRole(name, "list"));
  return names.length > 0 && !names.some(isEnvelope);
}

/** Reads messages that are keyed by field name, at any depth. */
export function readFieldMap(map: Fields, scope: Scope): Finding {
  const finding: Finding & { errors: FieldError[] } = { errors: [], likely: "invalid_input" };
  function visit(value: unknown, path: unknown[], outer: Scope): void {
    const inner = finding.errors.length <= MAX_ITEMS && descend(outer);
    const { message, code } = recordOf(value);
    const detail = textOf(value) ?? textOf(message);
    if (!inner) finding.truncated = true;
    else if (detail) finding.errors.push({ pointer: toPointer(path), detail, code: textOf(code) });
    else if (isObject(value)) {
      for (const [key, member] of Object.entries(value)) {
        // The position of a message in its list is no part of the field's path.
        const isMessage = Array.isArray(value) && (!isRecord(member) || textOf(member.message));
        visit(member, isMessage ? path : [...path, ...segmentsOf(key)], inner);
      }
    }
  }
  visit(map, [], scope);
  return finding;
}

/** class-validator, as NestJS sends it, names the field only at the start of each sentence. */
export function readFieldSentences(sentences: unknown[]): Finding | undefined {
  if (!sentences.every(textOf)) return;
  const errors = (sentences as string[]).map((detail) => {
    const [, parent = "", name] =
      /^([\w.]+\.)?(?:(?:nested )?property |each value in )?([a-z_]\w*) (?:must|should|has to) /.exec(
        detail.slice(0, 300),
      ) ?? [];
    return { pointer: name && toPointer(parent + name), detail };
  });
  return { errors };
}
