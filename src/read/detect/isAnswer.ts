import { asFlag, type Fields, matches } from "../values.js";
import { hasRole, isKnownName, sortByRole } from "../vocabulary.js";

const BESIDE_AN_ERROR = /^(?:ok|success|successful|instance|timestamp|jsonapi|links|warnings|error\w+)$/;

/** Whether an object has nothing but the members of an error. */
export const isBare = (fields: Fields): boolean =>
  Object.keys(fields).every((name) => isKnownName(name) || BESIDE_AN_ERROR.test(name));

/** Whether an object describes a job, a ticket or a log line, whose own failure is not the call's. */
export function isRecordOfItsOwn(fields: Fields): boolean {
  // An ID of 0 beside `status: false` is the blank that a refusal leaves.
  const hasId = sortByRole(fields).identity?.some((id) => id || fields.status !== false);
  const hasState = matches(/^(?!error$)[a-z]+$/, fields.status) && !isBare(fields);
  return hasId || hasState || hasRole(fields, "history");
}

/** Whether the body is the call's own answer, not some record or a reply that says all went well. */
export function isAnswer(fields: Fields): boolean {
  // JSON-RPC replies, model output and long-running operations have IDs, but speak for the call.
  const isOperation = fields.done && fields.name;
  if (fields.jsonrpc || fields.choices || fields.object === "response" || isOperation) return true;
  const wentWell = asFlag(fields.ok ?? fields.success) || matches(/^(?:ok|success)/i, fields.status);
  return !wentWell && !isRecordOfItsOwn(fields);
}

const REASONS = "message detail error errors errortext errormessage errmsg msg reason".split(" ");

export const saysWhy = (fields: Fields): boolean => REASONS.some((name) => fields[name]);

/** Whether the body is the call's own answer, and says what went wrong. JSend does so in `data`. */
export function isExplained(fields: Fields): boolean {
  const { status, title, data } = fields;
  return !!(saysWhy(fields) || (status && title) || (status === "fail" && data)) && isAnswer(fields);
}
