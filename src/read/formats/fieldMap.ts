import type { FieldError } from "../../problem/problem.js";
import type { Finding } from "../finding.js";
import { MAX_ITEMS } from "../limits.js";
import { splitPath, toPointer } from "../parse/toPointer.js";
import type { Scope } from "../scope.js";
import { says } from "../typography.js";
import { asRecord, asText, type Fields, fold, isObject, isRecord } from "../values.js";
import { isKnownName, playsRole } from "../vocabulary.js";
import type { Data } from "./format.js";

/** Whether the first members of a value all end in lists of texts. */
function holdsOnlyMessages(value: unknown, depth: number): boolean {
  if (!isObject(value) || depth >= 8) return false;
  const isMessage = (member: unknown) => Array.isArray(value) && typeof member === "string";
  return Object.values(value)
    .slice(0, 20)
    .every((member) => isMessage(member) || holdsOnlyMessages(member, depth + 1));
}

function isFieldMap(body: Fields): boolean {
  // A list holds one map for each item that was sent, where a list of strings is only messages.
  if (Array.isArray(body)) return isRecord(body[0]) && holdsOnlyMessages(body.slice(0, MAX_ITEMS), 0);
  const names = Object.keys(body);
  // Go's validators give each field one sentence, with no list around it.
  const isComplaint = (name: string) =>
    !isKnownName(fold(name)) && says(/^(?:must|cannot|can't|is|should) /, body[name]);
  if (!(holdsOnlyMessages(body, 0) || names.some(isComplaint))) return false;
  const isEnvelope = (name: string) =>
    /^(?!nonfield)\w*(?:errors?|errormessages)$/.test(fold(name)) ||
    (names.length === 1 && playsRole(name, "list"));
  return names.length > 0 && !names.some(isEnvelope);
}

const isOneMessage = ({ message, errors }: Fields): boolean => !!asText(message) && !errors;

/** Reads messages that are keyed by field name, at any depth. */
export function readFieldMap(map: Fields, scope: Scope): Finding {
  const found: FieldError[] = [];
  const finding: Finding = { errors: found, likely: "invalid_input" };

  function visit(value: unknown, path: unknown[], outer: Scope): void {
    const inner = found.length <= MAX_ITEMS && outer.descend();
    const { message, code, errors, attribute } = asRecord(value);
    const detail = asText(value) ?? asText(message);
    if (!inner) {
      finding.truncated = true;
    } else if (detail && isObject(errors) && Object.keys(errors).length > 0) {
      // A message beside errors of its own only sums them up.
      visit(errors, path, inner);
    } else if (detail) {
      found.push({ pointer: toPointer([...path, attribute]), detail, code: asText(code) });
    } else if (isObject(value)) {
      for (const [key, member] of Object.entries(value)) {
        // Neither a message's position in its list nor the list's name is part of the field's path.
        const isMessage = Array.isArray(value) && (!isRecord(member) || isOneMessage(member));
        visit(member, isMessage || /^errors?$/.test(key) ? path : [...path, ...splitPath(key)], inner);
      }
    }
  }

  visit(map, [], scope);
  return finding;
}

/** A whole body that maps field names to messages, as Django REST framework and Rails send. */
export function readFieldMapBody({ body }: Data, scope: Scope): Finding | undefined {
  const { status = 400, isDocument } = scope;
  if ((status === 400 || status === 422) && !isDocument && isFieldMap(body)) return readFieldMap(body, scope);
}
