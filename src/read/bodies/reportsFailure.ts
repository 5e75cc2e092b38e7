import { hasFailedRows, isListName } from "../batches/listsOf.js";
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
import { isProblem } from "./readMembers.js";
import { isRecordOfItsOwn, pick } from "./vocabulary.js";

/** What may stand beside `errors` in a failure. Any other member makes it a report that lists errors. */
const ENVELOPE =
  /^(?:data|extensions|meta|message|code|status|type|title|detail|jsonapi|links|warnings|error\w*|\w+id)$/;

/** A Problem, alone or as `{ problem, result }`. A record that merely stores one is data. */
export const carriesProblem = (value: unknown): boolean =>
  isProblem(value) || (isRecord(value) && isProblem(value.problem) && !("id" in value));

/** Whether the body is the call's own answer, not some record or a reply that says all went well. */
function isAnswer(body: Fields): boolean {
  const fields = fieldsOf(body);
  if (fields.jsonrpc || fields.choices || (fields.done && fields.name)) return true;
  return (
    !isRecordOfItsOwn(fields) &&
    !flagOf(fields.ok ?? fields.success) &&
    !matches(/^(?:ok|success)/i, fields.status)
  );
}

function saysWhy(body: Fields): boolean {
  return (
    pick(fieldsOf(body), ["title", "detail", "message", "error", "errors", "reason"]).length > 0 &&
    isAnswer(body)
  );
}

function isTask(task: unknown): boolean {
  return isRecord(task) && isRecord(task.status) && !!stoppedStateOf(fieldsOf(task));
}

type Signal = (value: unknown, body: Fields) => unknown;

const error: Signal = (value, body) => isErrorValue(value) && isAnswer(body);
const failingStatus: Signal = (value, body) => failingStatusOf(value) && saysWhy(body);
const denied: Signal = (value, body) => {
  if (flagOf(value) !== false) return false;
  const fields = fieldsOf(body);
  // A write that was turned down may still name its record, but has no state or history to report.
  return !isRecordOfItsOwn(
    isErrorValue(fields.error ?? fields.errors) && !fields.status ? { ...fields, id: undefined } : fields,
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
    errors: (value, body) =>
      value !== true && error(value, body) && Object.keys(body).every((name) => ENVELOPE.test(fold(name))),
    ok: denied,
    success: denied,
    successful: denied,
    iserror: (value, body) => value === true && !isRecordOfItsOwn(fieldsOf(body)),
    status: (value, body) =>
      isObject(value)
        ? isTask(body)
        : matches(/^(?:error|fail(?:ed|ure)?)$/i, value)
          ? saysWhy(body)
          : failingStatus(value, body),
    statuscode: failingStatus,
    code: failingStatus,
    type: (value, body) =>
      matches(/^(?:error|RUN_ERROR|response\.failed|\w+_tool_(?:result_)?error)$/, value) && isAnswer(body),
    recovery: (_value, body) => carriesProblem(body),
    problem: (_value, body) => carriesProblem(body),
    meta: (value) => isProblem(recordOf(value)[MCP_META_KEY]),
    resulttype: (value) => value === "input_required",
    result: (value, body) =>
      body.jsonrpc &&
      !recordOf(value).jsonrpc &&
      isRecord(value) &&
      (value.content || value.resultType || value.task || value.status) &&
      reportsFailure(value),
    task: isTask,
    statusupdate: isTask,
    promptfeedback: (value) => fieldsOf(value).blockreason,
    data: hasUserErrors,
  }),
);

/** Whether a value that arrived as a success says that the call, or a part of it, failed. */
export function reportsFailure(body: unknown, context?: ReadContext, status?: number): boolean {
  if (!isObject(body)) return false;
  if (Array.isArray(body)) return hasFailedRows(body, context, status);
  let hasLists = false;
  for (const key in body) {
    const name = fold(key);
    const value = body[key];
    if (SIGNALS.get(name)?.(value, body)) return true;
    hasLists ||= isObject(value) && isListName(name);
  }
  return hasLists && hasFailedRows(fieldsOf(body), context, status);
}
