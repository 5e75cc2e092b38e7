import { type Finding, merge } from "../finding.js";
import { MAX_ITEMS } from "../limits.js";
import type { Scope } from "../scope.js";
import { asList, asRecord, asText, type Fields, isErrorValue, matches } from "../values.js";
import type { Data } from "./format.js";
import { isProblemText } from "./storedProblem.js";

/** Reads an agent message's content, which is a text or a list of parts. Their sentences add up. */
export function readContent(content: unknown, scope: Scope): Finding {
  const parts = typeof content === "string" ? [{ text: content }] : asList(content);
  const findings = parts.slice(0, MAX_ITEMS).map((part) => scope.read(asText(asRecord(part).text)));
  const detail = findings.flatMap((finding) => finding.detail ?? []).join("\n");
  return merge({ detail: asText(detail) }, ...findings);
}

/** Whether an object is an agent framework's own message about a tool call that failed. */
export function isFailedToolMessage(fields: Fields): boolean {
  const { toolcallid, tooluseid, status, state, error, content, createdat } = fields;
  // A row of a table of past calls has the same members, and a date.
  if (!(toolcallid ?? tooluseid) || createdat) return false;
  // A Problem that the tool returned arrives as text, with the status "success".
  const text = asRecord(asList(content)[0]).text ?? content;
  return matches(/^(?:output-)?error$/, status ?? state) || isErrorValue(error) || isProblemText(text);
}

/** A tool message of LangGraph, AG-UI, TanStack AI, the AI SDK or Bedrock. */
export function readToolMessage({ fields }: Data, scope: Scope): Finding | undefined {
  if (!isFailedToolMessage(fields)) return;
  return merge(scope.read(fields.error ?? fields.errortext), readContent(fields.content, scope));
}
