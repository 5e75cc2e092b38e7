import { isProblem } from "../../problem/isProblem.js";
import { isRpcCode } from "../classify/codes.js";
import { declaredEffect, type ReadContext } from "../context.js";
import { findStoppedTask } from "../formats/a2a.js";
import { countsWork, findRows, mayHoldRows } from "../formats/batch/findRows.js";
import { findUserErrors, hasUserErrors } from "../formats/graphql.js";
import { MCP_META_KEY } from "../formats/mcp.js";
import { carriesProblem } from "../formats/storedProblem.js";
import { isFailedToolMessage } from "../formats/toolMessage.js";
import { says } from "../typography.js";
import {
  asFailingStatus,
  asFlag,
  asId,
  asList,
  asRecord,
  type Fields,
  fold,
  foldMembers,
  indexByName,
  isErrorValue,
  isObject,
  isRecord,
  matches,
} from "../values.js";
import { hasRole, isCode } from "../vocabulary.js";
import { isAnswer, isBare, isExplained, isRecordOfItsOwn, saysWhy } from "./isAnswer.js";

/** Whether a member's value shows that its object, the body, is a failure. */
type Sign = (value: unknown, body: Fields, context?: ReadContext) => unknown;

const isDeclaredWrite = (context?: ReadContext): boolean => (declaredEffect(context) ?? "read") !== "read";

/** `{ error: "No such order" }`. A number there may be a count or a margin, unless a message comes with it. */
const holdsError: Sign = (value, body) =>
  isErrorValue(value) &&
  (typeof value !== "number" || hasRole(foldMembers({ ...body, error: null }), "text")) &&
  isAnswer(foldMembers(body));

/** `{ errors: […] }`. Beside other members, such a list is a report that the caller asked for. */
const holdsOnlyErrors: Sign = (value, body) =>
  (isObject(value) || typeof value === "string") &&
  isErrorValue(value) &&
  isBare(foldMembers(body)) &&
  isAnswer(foldMembers(body));

/** `{ responseCode: 2400, errors: [{ code: 2400 }] }`: the reply's own code is that of its error. */
const isCodeOfAnError: Sign = (code, body) => {
  const fields = foldMembers(body);
  return code && asList(fields.errors).some((error) => foldMembers(error).code === code) && isAnswer(fields);
};

/** `{ ok: false }`. A write that was turned down may name its record, but has no state or history to report. */
const deniesSuccess: Sign = (value, body) => {
  if (asFlag(value) !== false) return false;
  const { id, ...fields } = foldMembers(body);
  if (hasRole(fields, "history") || hasRole(fields, "identity")) return false;
  return saysWhy(fields) ? !(id && fields.status) : !id && isBare(fields);
};

/** `{ status: "error", message }`. */
const isFailingWord: Sign = (value, body) =>
  matches(/^(?:error|fail(?:ed|ure)?)$/i, value) && isExplained(foldMembers(body));

const COMPLAINS =
  /invalid|fail|error|unable|can(?:no|')t|could not|denied|unauthori|wrong|required|missing|not found/i;
const CONFIRMS = /^(?:ok|success)\W*$|(?<!not )\bsuccessfully\b/i;

/** `{ status: false, message }`. That may also be a setting that is off, or the "no" that a read asked for. */
const isFalseStatus: Sign = (value, body, context) => {
  if (value !== false) return false;
  const fields = foldMembers(body);
  const { message = fields.msg, code = fields.statuscode, error } = fields;
  if (!isBare(fields) || !isExplained(fields)) return false;
  if (says(COMPLAINS, message)) return true;
  const wentWell = says(CONFIRMS, message) || error === false || matches(/^2\d\d$/, asId(code));
  return !wentWell && (isCode(code) || isDeclaredWrite(context));
};

/** `{ status: 404, message }`, or a JSON-RPC error without its envelope. */
const isFailingCode: Sign = (value, body) =>
  !isObject(value) && (asFailingStatus(value) || isRpcCode(body.code)) && isExplained(foldMembers(body));

/** A problem document, or an event of a model's stream or of AG-UI. */
const isFailingType: Sign = (type, body) => {
  if (type === "about:blank") return asFailingStatus(body.status);
  return type === "error"
    ? isExplained(foldMembers(body))
    : matches(/^(?:RUN_ERROR|response\.failed)$/, type);
};

/** `{ updated: 3, failures: […] }` in answer to a write. For a read it is a report. */
const listsFailedWork: Sign = (_value, body, context) =>
  isDeclaredWrite(context) && countsWork(foldMembers(body)) && isAnswer(foldMembers(body));

/** The signs, and the members that can show each, by folded name. A success is usually cleared by its names alone. */
const SIGNS = indexByName<Sign>([
  ["error errorcode errcode errormessage errormessages fault", holdsError],
  ["errors", holdsOnlyErrors],
  ["responsecode resultcode returncode", isCodeOfAnError],
  ["ok success successful", deniesSuccess],
  ["status", isFailingWord],
  ["status", isFalseStatus],
  ["status statuscode code", isFailingCode],
  ["type", isFailingType],
  ["failures errors", listsFailedWork],
  ["recovery problem", (_value, body) => carriesProblem(body)],
  // A tool that a model's provider ran, and a prompt that Gemini blocked.
  ["content", (value) => matches(/_tool_(?:result_)?error$/, asRecord(value).type)],
  ["promptfeedback", (value) => foldMembers(value).blockreason],
  // MCP, with or without its JSON-RPC envelope.
  ["iserror", (value, body) => asFlag(value) && !isRecordOfItsOwn(foldMembers(body))],
  ["resulttype", (value) => value === "input_required"],
  ["meta", (value) => isProblem(asRecord(value)[MCP_META_KEY])],
  ["result", (value, { jsonrpc }) => jsonrpc && isRecord(value) && !value.jsonrpc && showsFailure(value)],
  // A2A, and agent frameworks.
  ["status task statusupdate", (value, body) => isRecord(value) && findStoppedTask(foldMembers(body))],
  ["toolcallid tooluseid", (_value, body) => isFailedToolMessage(foldMembers(body))],
  // AWS Lambda.
  ["functionerror", (value) => matches(/^(?:Unh|H)andled$/, value)],
  // A GraphQL mutation.
  ["data", hasUserErrors],
]);

/** Whether a value that arrived as a success says that the call, or a part of it, failed. */
export function showsFailure(body: unknown, context?: ReadContext, status?: number): boolean {
  if (!isObject(body)) return false;
  if (Array.isArray(body)) return !!findRows(body, context, status);
  let hasRows = false;
  for (const key in body) {
    const member = fold(key);
    const value = body[key];
    if (SIGNS.get(member)?.some((sign) => sign(value, body, context))) return true;
    if (!isObject(value)) continue;
    // A mutation's refusal, without its `data` wrapper.
    if (findUserErrors(value) && !("id" in body)) return true;
    hasRows ||= mayHoldRows(member, value);
  }
  return hasRows && !!findRows(foldMembers(body), context, status)?.some(({ purpose }) => purpose !== "done");
}
