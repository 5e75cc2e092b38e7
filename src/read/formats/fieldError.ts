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

/** Where an error names its field. The first place that holds a path is used. */
const PATHS: ((issue: Fields, byRole: ByRole, list?: string) => unknown)[] = [
  // Pydantic.
  ({ loc, type }) => Array.isArray(loc) && locationToPath(loc, type),
  // Ajv names a missing member apart from the object that lacks it, and its empty path is the whole input.
  ({ params, instancepath }) => {
    const missing = asText(asRecord(params).missingProperty);
    return missing ? `${asText(instancepath) ?? ""}/${missing}` : instancepath === "" && [];
  },
  // JSON:API.
  ({ source }) => source && (foldMembers(source).pointer ?? foldMembers(source).parameter),
  // Salesforce.
  ({ fields }) => asList(fields)[0],
  (_issue, { field }) => field?.[0],
  // RFC 9457's own example.
  ({ name }, _parts, list) => list?.startsWith("invalid") && name,
  // Google's older APIs; HubSpot.
  (issue) => (issue.locationtype ? issue.location : issue.in),
];

function findPath(issue: Fields, byRole: ByRole, list?: string): unknown {
  // A GraphQL error's path leads into the response, not the input.
  if (issue.locations || issue.extensions) return;
  for (const place of PATHS) {
    const path = place(issue, byRole, list);
    if (path) return path;
  }
}

/** What is wrong with the field: a sentence if there is one, or else its code in words. */
function findComplaint(issue: Fields, byRole: ByRole, code: string | undefined): string | undefined {
  const texts = [...(byRole.complaint ?? []), ...Object.values(asRecord(issue.constraints))].flatMap(
    (value) => asText(value) ?? [],
  );
  const complaint = texts.find((text) => !isCode(text)) ?? texts[0] ?? code;
  const isWordy = matches(/^[a-z]+(?:[-_][a-z]+)*$/i, complaint);
  if (complaint === code && !isWordy) return;
  return complaint && isWordy && (complaint === code || complaint.includes("_"))
    ? spellOut(complaint)
    : complaint;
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
  if (path === undefined) return;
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
