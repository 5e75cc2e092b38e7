import type { Choice } from "../../problem/problem.js";
import { type Finding, merge } from "../finding.js";
import type { Scope } from "../scope.js";
import { asId, asList, asRecord, asText, type Fields, foldMembers } from "../values.js";
import type { Data } from "./format.js";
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

/** It is a result since 2026-07-28, and was an error before. */
function findElicitation({ resulttype, inputrequests, data, code }: Fields): Fields | undefined {
  if (resulttype === "input_required") {
    const [request] = Object.values(asRecord(inputrequests));
    return foldMembers(asRecord(request).params);
  }
  const { elicitations } = asRecord(data);
  if (elicitations) return { ...foldMembers(asList(elicitations)[0]), code };
}

/** A request for the person to visit a page or fill in a form. */
export function readElicitation({ fields }: Data): Finding | undefined {
  const request = findElicitation(fields);
  if (!request) return;
  const { url, message, requestedschema, code } = request;
  return {
    kind: url ? "prerequisite" : "needs_decision",
    code: asId(code),
    detail: asText(message),
    link: asText(url),
    choices: readChoices(requestedschema),
  };
}

/** A tool's result that is an error. */
export function readMcpResult({ fields }: Data, scope: Scope): Finding | undefined {
  const { iserror, meta, content, structuredcontent } = fields;
  const problem = asRecord(meta)[MCP_META_KEY];
  const hasFailed = problem || (iserror && (content || structuredcontent));
  if (hasFailed)
    return merge(scope.read(problem), readContent(content, scope), scope.read(structuredcontent));
}
