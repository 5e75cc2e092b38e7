import { type Finding, merge, withoutText } from "../finding.js";
import { MAX_ITEMS } from "../limits.js";
import type { Scope } from "../scope.js";
import { asFailingStatus, asList, asRecord, asText, foldMembers } from "../values.js";
import { readFieldError } from "./fieldError.js";
import type { Data } from "./format.js";

function readEntry(entry: unknown, scope: Scope, list?: string): Finding {
  const fields = foldMembers(entry);
  const type = asText(fields["@type"] ?? fields.type);
  if (type?.endsWith("rpc.DebugInfo")) return {};
  const error = readFieldError(fields, list);
  if (error) return { errors: [error], status: asFailingStatus(fields.status), likely: "invalid_input" };

  // Connect keeps the JSON form of a Google detail in `debug`.
  const finding = scope.read(type?.startsWith("google.rpc.") ? fields.debug : entry);
  const detail = finding.detail ?? finding.title;
  if (!detail) return finding;
  // An entry's message often repeats the envelope's, and its description says more.
  const description = fields.message ? asText(fields.description ?? fields.detail) : undefined;
  return merge({ errors: [{ detail }, { detail: description }] }, withoutText(finding));
}

/** Reads a list of errors. Those that name no field are kept as errors without a pointer. */
export function readErrorList(entries: unknown[], scope: Scope, name?: string): Finding {
  const findings = entries.slice(0, MAX_ITEMS).map((entry) => readEntry(entry, scope, name));
  if (entries.length > MAX_ITEMS) findings.push({ truncated: true });
  return merge(...findings);
}

/** A whole body that lists errors, as Salesforce sends. */
export function readListBody({ body }: Data, scope: Scope): Finding | undefined {
  if (Array.isArray(body)) return merge({ envelope: body }, readErrorList(body, scope));
}

function isSchemaIssue(entry: unknown): boolean {
  const { path, message } = asRecord(entry);
  return Array.isArray(path) && typeof message === "string";
}

/** The issues of Zod or a Standard Schema, with no word on what was checked. */
export function readBareIssues({ body }: Data, scope: Scope): Finding | undefined {
  const issues = asList(body.issues && Object.keys(body).length === 1 ? body.issues : body);
  if (isSchemaIssue(issues[0])) return merge({ fromValidator: true }, readErrorList(issues, scope));
}
