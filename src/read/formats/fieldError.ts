import { isSecretName } from "../../problem/isSecretName.js";
import type { FieldError } from "../../problem/problem.js";
import { REDACTED } from "../../problem/redactSecrets.js";
import { toPointer } from "../parse/toPointer.js";
import { asId, asList, asRecord, asText, type Fields, foldMembers, matches } from "../values.js";
import { type ByRole, isCode, sortByRole, spellOut } from "../vocabulary.js";

/** Pydantic's `loc` starts with the part of the request, and may end in the branch of a union. */
function locationToPath(location: unknown[], type: unknown): unknown[] {
  if (type === "json_invalid") return [];
  const path = location.slice(matches(/^(?:body|query|path|cookie)$/, location[0]) ? 1 : 0);
  return path.filter(
    (key, index) => index === 0 || !matches(/^(?:int|str|float|bool)$|\[|^constrained-/, key),
  );
}

/** Where an error names its field. `list` is the name of the list that it is in. */
function findPath(issue: Fields, { field }: ByRole, list?: string): unknown {
  // A GraphQL error's path leads into the response, not the input.
  if (issue.locations || issue.extensions) return;
  if (Array.isArray(issue.loc)) return locationToPath(issue.loc, issue.type);
  // Ajv names a missing member apart from the object that lacks it, and its empty path is the whole input.
  const missing = asText(asRecord(issue.params).missingProperty);
  if (missing) return `${asText(issue.instancepath) ?? ""}/${missing}`;
  if (issue.instancepath === "") return [];

  const source = foldMembers(issue.source);
  return (
    // JSON:API.
    (source.pointer ?? source.parameter) ||
    // Salesforce.
    asList(issue.fields)[0] ||
    field?.[0] ||
    // RFC 9457's own example.
    (list?.startsWith("invalid") && issue.name) ||
    // Google's older APIs; HubSpot.
    (issue.locationtype ? issue.location : issue.in)
  );
}

const MADE_OF_WORDS = /^[a-z]+(?:[-_][a-z]+)*$/i;

/** What is wrong with the field: a sentence if there is one, or else its code in words. */
function findComplaint(issue: Fields, { complaint = [] }: ByRole, code?: string): string | undefined {
  const texts = complaint.concat(Object.values(asRecord(issue.constraints))).filter(asText) as string[];
  const text = texts.find((candidate) => !isCode(candidate)) ?? texts[0] ?? code;
  if (!text || (text !== code && !text.includes("_"))) return text;
  if (MADE_OF_WORDS.test(text)) return spellOut(text);
  return text === code ? undefined : text;
}

/** Validators like to quote the value that they turned down. */
function withoutSecret(
  complaint: string | undefined,
  pointer: string | undefined,
  issue: Fields,
): string | undefined {
  if (!pointer || !isSecretName(pointer.slice(pointer.lastIndexOf("/") + 1))) return complaint;
  const { value, input, rejectedvalue, received, context } = issue;
  const secret = asId(value ?? input ?? rejectedvalue ?? received ?? asRecord(context).value);
  return secret && secret.length > 2 ? complaint?.replaceAll(secret, REDACTED) : complaint;
}

/** Reads one error of a list, if it is about the input. */
export function readFieldError(issue: Fields, list?: string): FieldError | undefined {
  const [part, name] = asList(issue.loc);
  const header = asText(part === "header" ? name : asRecord(issue.source).header);
  const byRole = sortByRole(issue);
  const path = header ?? findPath(issue, byRole, list);
  if (!path) return;
  const pointer = toPointer(path);
  const code = [issue.code, issue.errorcode, issue.statuscode, issue.keyword, issue.type].find(isCode);
  const detail = withoutSecret(findComplaint(issue, byRole, code), pointer, issue);
  // A header is no part of the input, so no pointer leads to it.
  if (header) return { detail: detail ? `${header}: ${detail}` : header };
  const allowed = issue.allowed ?? issue.values ?? issue.options ?? asRecord(issue.params).allowedValues;
  return {
    pointer,
    detail,
    code,
    expected: asText(issue.expected),
    allowed: allowed as string[] | undefined,
  };
}
