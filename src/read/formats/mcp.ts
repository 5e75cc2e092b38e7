import type { Choice } from "../../problem/problem.js";
import { merge } from "../finding.js";
import { asId, asList, asRecord, asText, type Fields, foldMembers } from "../values.js";
import type { Format } from "./format.js";
import { readContent } from "./toolMessage.js";

/** Where the kit's own MCP writer puts the Problem in a result's `_meta`. */
export const MCP_META_KEY = "problem-ui/problem";

/** A form that asks for one value out of a list is a choice. */
function readChoices(schema: unknown): Choice[] | undefined {
  const [only, ...others] = Object.values(asRecord(asRecord(schema).properties)).map(asRecord);
  if (!only || others.length > 0) return;
  const labels = asList(only.enumNames);
  return [
    ...asList(only.enum).map((value, index) => ({ value, label: labels[index] })),
    ...asList(only.oneOf)
      .map(asRecord)
      .map((option) => ({ value: option.const, label: option.title })),
  ] as Choice[];
}

/** A request for the person to visit a page or fill in a form: a result since 2026-07-28, and an error before. */
export const mcpElicitation: Format<Fields> = {
  match({ fields: { resulttype, inputrequests, data, code } }) {
    if (resulttype === "input_required") {
      return foldMembers(asRecord(Object.values(asRecord(inputrequests))[0]).params);
    }
    const { elicitations } = asRecord(data);
    return !!elicitations && { ...foldMembers(asList(elicitations)[0]), code };
  },
  read: ({ url, message, requestedschema, code }) => ({
    kind: url ? "prerequisite" : "needs_decision",
    code: asId(code),
    detail: asText(message),
    link: asText(url),
    choices: readChoices(requestedschema),
  }),
};

/** A tool's result that is an error. */
export const mcpResult: Format<Fields> = {
  match({ fields }) {
    const isError = fields.iserror && (fields.content || fields.structuredcontent);
    return !!(isError || asRecord(fields.meta)[MCP_META_KEY]) && fields;
  },
  read: ({ meta, content, structuredcontent }, scope) =>
    merge(
      scope.read(asRecord(meta)[MCP_META_KEY]),
      readContent(content, scope),
      scope.read(structuredcontent),
    ),
};
