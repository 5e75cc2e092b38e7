import { isProblem } from "../../problem/isProblem.js";
import { listsOf, mayHoldRows } from "../batches/listsOf.js";
import { hasUserErrors } from "../batches/readGraphql.js";
import { isErrorValue } from "../batches/rows.js";
import type { ReadContext } from "../context.js";
import {
  type Fields,
  failingStatusOf,
  fieldsOf,
  flagOf,
  fold,
  isObject,
  isRecord,
  matches,
  recordOf,
} from "../values.js";
import { MCP_META_KEY, stoppedStateOf } from "./agentProtocols.js";
import { hasPart, isKnownName } from "./vocabulary.js";

/** A Problem, alone or as `{ problem, result }`. A record that merely stores one is data. */
export const carriesProblem = (value: unknown): boolean =>
  isProblem(value) || (isRecord(value) && isProblem(value.problem) && !("id" in value));

/** Whether an object has nothing but the members of an error. */
const isBare = (fields: Fields): boolean =>
  Object.keys(fields).every(
    (name) =>
      isKnownName(name) ||
      /^(?:ok|success|successful|instance|timestamp|jsonapi|links|warnings|error\w+)$/.test(name),
  );

/** Whether an object describes a job, a ticket or a log line, whose own failure is not the call's. */
const isRecordOfItsOwn = (fields: Fields): boolean =>
  hasPart(fields, "identity") ||
  hasPart(fields, "history") ||
  (matches(/^(?!error$)[a-z]+$/, fields.status) && !isBare(fields));

/** Whether the body is the call's own answer, not some record or a reply that says all went well. */
function isAnswer(fields: Fields): boolean {
  // JSON-RPC replies, model output and long-running operations have IDs, but speak for the call.
  if (fields.jsonrpc || fields.choices || fields.object === "response" || (fields.done && fields.name))
    return true;
  return (
    !isRecordOfItsOwn(fields) &&
    !flagOf(fields.ok ?? fields.success) &&
    !matches(/^(?:ok|success)/i, fields.status)
  );
}

const saysWhy = (fields: Fields): unknown =>
  fields.message ??
  fields.detail ??
  fields.error ??
  fields.errors ??
  fields.errortext ??
  fields.errormessage ??
  fields.errmsg ??
  fields.msg ??
  fields.reason;

function isExplained(body: Fields): unknown {
  const fields = fieldsOf(body);
  return (
    (saysWhy(fields) ?? (fields.status && (fields.title ?? (fields.status === "fail" && fields.data)))) &&
    isAnswer(fields)
  );
}

const isTask = (task: unknown): unknown =>
  isRecord(task) && isRecord(task.status) && stoppedStateOf(fieldsOf(task));
const isRpcCode = (code: unknown): boolean => Number(code) <= -32000 && Number(code) >= -32768;

type Signal = (value: unknown, body: Fields) => unknown;

/** A number under this name may be a count or a margin, unless a message comes with it. */
const error: Signal = (value, body) =>
  isErrorValue(value) &&
  (typeof value === "number" ? hasPart(fieldsOf({ ...body, error: null }), "text") : true) &&
  isAnswer(fieldsOf(body));

const denied: Signal = (value, body) => {
  if (flagOf(value) !== false) return false;
  const { id, ...fields } = fieldsOf(body);
  // A write that was turned down may still name its record, but has no state or history to report.
  return (
    (saysWhy(fields) ? !(id && fields.status) : !id && isBare(fields)) &&
    !hasPart(fields, "history") &&
    !hasPart(fields, "identity")
  );
};

/** The members that can mark a failure, by folded name. A success is usually cleared by name alone. */
const SIGNALS = new Map<string, Signal>(
  Object.entries<Signal>({
    error,
    errorcode: error,
    errcode: error,
    errormessage: error,
    errormessages: error,
    fault: error,
    // Beside other members, a list of errors is a report that the caller asked for.
    errors: (value, body) =>
      (isObject(value) || typeof value === "string") && error(value, body) && isBare(fieldsOf(body)),
    ok: denied,
    success: denied,
    successful: denied,
    iserror: (value, body) => flagOf(value) && !isRecordOfItsOwn(fieldsOf(body)),
    status: (value, body) =>
      isObject(value)
        ? isTask(body)
        : (matches(/^(?:error|fail(?:ed|ure)?)$/i, value) || failingStatusOf(value)) && isExplained(body),
    statuscode: (value, body) => failingStatusOf(value) && isExplained(body),
    code: (value, body) =>
      !isObject(value) && (failingStatusOf(value) || isRpcCode(value)) && isExplained(body),
    type: (value, body) =>
      value === "error" ? isExplained(body) : matches(/^(?:RUN_ERROR|response\.failed)$/, value),
    content: (value) => matches(/_tool_(?:result_)?error$/, recordOf(value).type),
    recovery: (_value, body) => carriesProblem(body),
    problem: (_value, body) => carriesProblem(body),
    meta: (value) => isProblem(recordOf(value)[MCP_META_KEY]),
    resulttype: (value) => value === "input_required",
    result: (value, { jsonrpc }) => jsonrpc && isRecord(value) && !value.jsonrpc && reportsFailure(value),
    task: isTask,
    statusupdate: isTask,
    promptfeedback: (value) => fieldsOf(value).blockreason,
    data: hasUserErrors,
  }),
);

/** Whether a value that arrived as a success says that the call, or a part of it, failed. */
export function reportsFailure(body: unknown, context?: ReadContext, status?: number): boolean {
  if (!isObject(body)) return false;
  if (Array.isArray(body)) return !!listsOf(body, context, status);
  let hasRows = false;
  for (const key in body) {
    const name = fold(key);
    const value = body[key];
    if (SIGNALS.get(name)?.(value, body)) return true;
    hasRows ||= mayHoldRows(name, value);
  }
  return hasRows && !!listsOf(fieldsOf(body), context, status)?.some(({ role }) => role !== "done");
}
