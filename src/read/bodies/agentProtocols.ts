import type { Choice, ProblemKind, Step } from "../../problem/problem.js";
import { asPart, type Finding, merge, type Scope } from "../finding.js";
import { MAX_ITEMS } from "../limits.js";
import { type Fields, fieldsOf, fold, idOf, listOf, matches, recordOf, textOf } from "../values.js";
import { readBody } from "./readBody.js";

/** Where the kit's own MCP writer puts the Problem in a result's `_meta`. */
export const MCP_META_KEY = "problem-ui/problem";

const A2A_STATES = new Map<string, ProblemKind | undefined>([
  ["failed", undefined],
  ["canceled", undefined],
  ["rejected", "unsupported"],
  ["inputrequired", "needs_decision"],
  ["authrequired", "unauthenticated"],
]);

/** Reads the text parts of a message. Sentences add up, and JSON is read as a body. */
function readParts(parts: unknown, scope: Scope): Finding {
  const findings = listOf(parts)
    .slice(0, MAX_ITEMS)
    .map((part) => readBody(textOf(recordOf(part).text), scope));
  const detail = findings.flatMap((finding) => finding.detail ?? []).join("\n");
  return merge({ detail: textOf(detail) }, ...findings);
}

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

/** Reads MCP's requests for the person to visit a page or fill in a form. */
function readElicitations(requests: unknown[]): Finding {
  const { url, message, requestedschema } = fieldsOf(requests[0]);
  return {
    kind: url ? "prerequisite" : "needs_decision",
    detail: textOf(message),
    link: textOf(url),
    choices: choicesOf(requestedschema),
  };
}

/** Reads the JSON-RPC errors that a code alone does not explain. */
export function readRpcError({ code, message, data }: Fields): Finding | undefined {
  const { elicitations } = recordOf(data);
  if (elicitations) return readElicitations(listOf(elicitations));
  // -32001 is a timeout in the MCP SDK, but a missing task in A2A.
  if (Number(code) === -32001 && matches(/timed? ?out/i, message)) return { kind: "timeout" };
}

/** Reads an MCP tool result that is an error or asks for input. */
export function readMcp(result: Fields, scope: Scope): Finding | undefined {
  if (result.resulttype === "input_required") {
    return readElicitations(
      Object.values(recordOf(result.inputrequests)).map((request) => recordOf(request).params),
    );
  }
  const stored = recordOf(result.meta)[MCP_META_KEY];
  if (!stored && !(result.iserror && (result.content || result.structuredcontent))) return;
  const content = typeof result.content === "string" ? [{ text: result.content }] : result.content;
  return merge(readBody(stored, scope), readParts(content, scope), readBody(result.structuredcontent, scope));
}

/** The state of an A2A task that failed or is waiting for the person, in either version's spelling. */
export function stoppedStateOf(task: Fields): string | undefined {
  const state =
    task.contextid || task.kind === "task" || task.artifacts
      ? textOf(recordOf(task.status).state)
      : undefined;
  const name = state && fold(state).replace("taskstate", "");
  return name && A2A_STATES.has(name) ? name : undefined;
}

/** Reads an A2A task. Its artifacts are finished work, even when the task failed. */
export function readA2a(body: Fields, scope: Scope): Finding | undefined {
  const wrapped = body.task ?? body.statusupdate;
  const task = wrapped ? fieldsOf(wrapped) : body;
  const state = stoppedStateOf(task);
  if (!state) return;
  const steps = listOf(task.artifacts)
    .map(fieldsOf)
    .map(
      ({ name, artifactid }): Step => ({ label: textOf(name), status: "completed", id: idOf(artifactid) }),
    );
  const message = readParts(recordOf(recordOf(task.status).message).parts, scope);
  // An agent may have done anything before it failed, whatever its last call reported.
  const kind = A2A_STATES.get(state);
  return merge(
    { kind, outcome: kind ? undefined : "unknown", steps, reference: idOf(task.id ?? task.taskid) },
    asPart(message),
  );
}
