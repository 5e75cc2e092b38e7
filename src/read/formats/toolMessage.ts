import { merge } from "../finding.js";
import { type Fields, isErrorValue, listOf, matches, recordOf } from "../values.js";
import type { Format } from "./format.js";
import { readParts } from "./parts.js";
import { isProblemText } from "./storedProblem.js";

/** Whether an object is an agent framework's own message about a tool call that failed. */
export function isFailedToolMessage(fields: Fields): boolean {
  const { toolcallid, tooluseid, status, state, error, content, createdat } = fields;
  // A row of a table of past calls has the same members, and a date.
  if (!(toolcallid ?? tooluseid) || createdat) return false;
  // A Problem that the tool returned arrives as text, with the status "success".
  const text = recordOf(listOf(content)[0]).text ?? content;
  return matches(/^(?:output-)?error$/, status ?? state) || isErrorValue(error) || isProblemText(text);
}

/** A tool message of LangGraph, AG-UI, TanStack AI, the AI SDK or Bedrock. */
export const toolMessage: Format<Fields> = {
  match: ({ fields }) => isFailedToolMessage(fields) && fields,
  read: ({ error, errortext, content }, scope) =>
    merge(scope.read(error ?? errortext), readParts(content, scope)),
};
