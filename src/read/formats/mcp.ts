import type { Choice } from "../../problem/problem.js";
import { merge } from "../finding.js";
import { type Fields, fieldsOf, idOf, listOf, recordOf, textOf } from "../values.js";
import type { Format } from "./format.js";
import { readParts } from "./parts.js";

/** Where the kit's own MCP writer puts the Problem in a result's `_meta`. */
export const MCP_META_KEY = "problem-ui/problem";

/** A form that asks for one value out of a list is a choice. */
function choicesOf(schema: unknown): Choice[] | undefined {
  const [only, ...others] = Object.values(recordOf(recordOf(schema).properties)).map(recordOf);
  if (!only || others.length > 0) return;
  const labels = listOf(only.enumNames);
  return [
    ...listOf(only.enum).map((value, index) => ({ value, label: labels[index] })),
    ...listOf(only.oneOf)
      .map(recordOf)
      .map((option) => ({ value: option.const, label: option.title })),
  ] as Choice[];
}

/** A request for the person to visit a page or fill in a form: a result since 2026-07-28, and an error before. */
export const mcpElicitation: Format<Fields> = {
  match({ fields: { resulttype, inputrequests, data, code } }) {
    if (resulttype === "input_required") {
      return fieldsOf(recordOf(Object.values(recordOf(inputrequests))[0]).params);
    }
    const { elicitations } = recordOf(data);
    return !!elicitations && { ...fieldsOf(listOf(elicitations)[0]), code };
  },
  read: ({ url, message, requestedschema, code }) => ({
    kind: url ? "prerequisite" : "needs_decision",
    code: idOf(code),
    detail: textOf(message),
    link: textOf(url),
    choices: choicesOf(requestedschema),
  }),
};

/** A tool's result that is an error. */
export const mcpResult: Format<Fields> = {
  match({ fields }) {
    const isError = fields.iserror && (fields.content || fields.structuredcontent);
    return !!(isError || recordOf(fields.meta)[MCP_META_KEY]) && fields;
  },
  read: ({ meta, content, structuredcontent }, scope) =>
    merge(scope.read(recordOf(meta)[MCP_META_KEY]), readParts(content, scope), scope.read(structuredcontent)),
};
