import type { Step } from "../../problem/problem.js";
import { hasHistory, pick } from "../bodies/vocabulary.js";
import type { ReadContext } from "../context.js";
import { effectOf } from "../judge/effectOf.js";
import { type Fields, isRecord, listOf, recordOf } from "../values.js";
import { createdIdOf, errorOf, httpStatusOf, rowOf, urlOf, verdictOf } from "./rows.js";

/** Some rows of a batch, and what became of those that do not say. */
export interface RowList {
  name?: string;
  rows: unknown[];
  status: Step["status"];
}

/** Lists that only a batch reply has, in which each row gives its own verdict. */
const REPLIES = ["responses", "response", "compositeresponse", "requestresponses", "statuses", "urlmetadata"];
/** Lists that may as well hold the results of a search. */
const ROWS = ["results", "items", "entries", "records", "pages", "issues", "data"];
const DONE = [
  "successful",
  "succeeded",
  "successes",
  "success",
  "created",
  "completed",
  "deleted",
  "accepted",
];
const FAILED = [
  "failed",
  "failures",
  "failedresults",
  "failedrecords",
  "faileditems",
  "rejected",
  "errors",
  "error",
];
/** DynamoDB returns what it had no capacity for, by table, and does not list what it did. */
const UNPROCESSED = ["unprocesseditems", "unprocessedkeys"];
const FAILURE_COUNTS = [
  "errors",
  "haserrors",
  "numerrors",
  "failed",
  "failure",
  "failurecount",
  "failedcount",
  "errorcount",
  "failedentrycount",
  "failedrecordcount",
  "failedputcount",
];

const LIST_NAMES = new Set([...REPLIES, ...ROWS, ...DONE, ...FAILED, ...UNPROCESSED]);
export const isListName = (name: string): boolean => LIST_NAMES.has(name);

function listsNamed(body: Fields, names: string[], status: Step["status"]): RowList[] {
  return names.flatMap((name) => (Array.isArray(body[name]) ? { name, rows: body[name], status } : []));
}

/** Whether a failed row is the answer to a request of ours, and not a record of someone's past failure. */
function isAnswer(row: Fields, isRead: boolean): boolean {
  if (hasHistory(row) || row.timestamp || row.time || row.method) return false;
  if (row.jsonrpc || (urlOf(row) && (row.id ?? row.url) === (row.url ?? row.id)) || row.retrievedurl)
    return true;
  if (row.status === "rejected") return "reason" in row && !row.id;
  if (isRead) return isRecord(row.error) && Object.keys(row).length === 1;
  if (row.success === false || row.ok === false) return !!(errorOf(row) ?? row.message);
  if (httpStatusOf(row)) return !!(errorOf(row) ?? row.body);
  return (
    !!errorOf(row) && (!(row.id ?? row.name) || row.index !== undefined || !!(row.reason && !row.status))
  );
}

function hasFailure(rows: unknown[], isProof: (row: Fields) => unknown): boolean {
  return rows.some((value) => {
    const row = rowOf(value);
    return verdictOf(row) === "failed" && isProof(row);
  });
}

/** The rows of a batch reply in which something failed. A list of ordinary records gives nothing. */
export function listsOf(
  body: Fields | unknown[],
  context?: ReadContext,
  status = 200,
): RowList[] | undefined {
  const isRead = effectOf(context) === "read";
  const isProof = (row: Fields) => status === 207 || isAnswer(row, isRead);
  if (Array.isArray(body)) {
    // Under a failing status, a list with no success in it is a list of errors.
    const isBatch =
      status < 400 || body.some((row) => pick(rowOf(row), ["ok", "success", "result"]).length > 0);
    return isBatch && hasFailure(body, isProof) ? [{ rows: body, status: "completed" }] : undefined;
  }
  if (body.id && status < 400 && status !== 207) return;

  const unprocessed = Object.values(recordOf(pick(body, UNPROCESSED)[0])).flatMap((table) =>
    listOf(recordOf(table).Keys ?? table),
  );
  if (unprocessed.length > 0)
    return [{ name: "unprocessed", rows: unprocessed.map(() => ({ code: "Throttled" })), status: "failed" }];

  const isCounted = pick(body, FAILURE_COUNTS).some(
    (count) => count === true || (!Array.isArray(count) && Number(count) > 0),
  );
  const mixed = listsNamed(body, [...REPLIES, ...ROWS], "completed").find(({ name = "", rows }) =>
    hasFailure(
      rows,
      (row) =>
        isProof(row) ||
        (isCounted && !hasHistory(row) && (!isRead || body.errors === true)) ||
        (REPLIES.includes(name) && (row.body || row.href)),
    ),
  );
  if (mixed) return [mixed];

  const failed = listsNamed(body, FAILED, "failed").filter(({ rows }) => rows.length > 0);
  const done = listsNamed(body, DONE, "completed");
  if (failed.length === 0) return status >= 400 && done.length > 0 ? done : undefined;
  // Beside a list of errors, plain results are finished work only if they are records or pages.
  const results = listsNamed(body, ["results", "issues"], "completed").filter(({ rows }) =>
    rows.length > 0 ? (createdIdOf(rowOf(rows[0])) ?? urlOf(rowOf(rows[0]))) : status < 400,
  );
  const isBatch = done.length + results.length > 0 || rowOf(failed[0]?.rows[0]).senderfault !== undefined;
  return isBatch ? [...(done.length > 0 ? done : results), ...failed] : undefined;
}

export const hasFailedRows = (body: Fields | unknown[], context?: ReadContext, status?: number): boolean =>
  !!listsOf(body, context, status);
