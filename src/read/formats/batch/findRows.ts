import { declaredEffect, type ReadContext } from "../../context.js";
import { asList, asRecord, type Fields, isObject, isRecord, memoize } from "../../values.js";
import { hasRole } from "../../vocabulary.js";
import {
  findRowError,
  findRowId,
  findRowStatus,
  findRowUrl,
  foldRow,
  judgeRow,
  mayHaveFailed,
} from "./rows.js";

const LISTS = {
  /** Only a batch reply has these, and each row gives its own verdict. */
  replies: /^(?:responses?|compositeresponse|requestresponses|statuses|urlmetadata)$/,
  /** These may as well hold the results of a search. */
  rows: /^(?:results|items|entries|records|pages|issues|data)$/,
  done: /^(?:success(?:ful|es)?|succeeded|created|completed|deleted|accepted)$/,
  failed: /^(?:failed(?:results|records|items)?|failures|rejected|errors?)$/,
  /** DynamoDB returns what it had no capacity for, by table, and does not list what it did. */
  unprocessed: /^unprocessed(?:items|keys)$/,
};
const FAILURE_COUNT = /^(?:(?:has|num)?errors|errorcount|fail(?:ed|ure)(?:\w*count)?)$/;

const WORK_COUNT = /^(?:n|num)?(?:created|updated|deleted|inserted|imported|succeeded)(?:count)?$/;

/** Some rows of a batch, under the name that the reply gave them. */
export interface RowList {
  name: string;
  purpose: keyof typeof LISTS;
  rows: unknown[];
}

const findPurpose = memoize(
  (name) => (Object.keys(LISTS) as RowList["purpose"][]).find((purpose) => LISTS[purpose].test(name)) ?? null,
);

/** Whether a member could make its object a batch in which something failed. */
export function mayHoldRows(name: string, value: Fields): boolean {
  const purpose = findPurpose(name);
  if (purpose === "unprocessed") return true;
  if (!purpose || !Array.isArray(value)) return false;
  return purpose === "failed" ? value.length > 0 : value.some(mayHaveFailed);
}

function listsIn(body: Fields): RowList[] {
  const lists: RowList[] = [];
  for (const name in body) {
    const value = body[name];
    const purpose = isObject(value) && findPurpose(name);
    if (purpose === "unprocessed") {
      const requests = Object.values(asRecord(value)).flatMap((table) =>
        asList(asRecord(table).Keys ?? table),
      );
      if (requests.length > 0)
        lists.push({ name, purpose, rows: requests.map(() => ({ error: "Throttled" })) });
    } else if (purpose && Array.isArray(value)) lists.push({ name, purpose, rows: value });
  }
  return lists;
}

/** Whether a failed row answers a request of ours, and is not a record of someone's past failure. */
function answersUs(row: Fields, effect: ReadContext["effect"]): unknown {
  if (hasRole(row, "history") || row.timestamp || row.time || row.method) return false;
  const url = findRowUrl(row);
  if (row.jsonrpc || (url && (row.id ?? url) === url)) return true;
  if (row.status === "rejected" && !row.id) return "reason" in row;
  if (effect === "read") return isRecord(row.error) && Object.keys(row).length === 1;
  if (effect === "write" || row.success === false || row.ok === false)
    return findRowError(row) ?? row.message ?? row.body;
  if (findRowStatus(row)) return findRowError(row) ?? row.body;
  const isNamed = row.id ?? row.name ?? (row.error && row.message);
  return findRowError(row) && (!isNamed || row.index !== undefined || (row.reason && !row.status));
}

function hasFailure(rows: unknown[], isProof: (row: Fields) => unknown): boolean {
  return rows.some(
    (value) => mayHaveFailed(value) && judgeRow(foldRow(value)) === "failed" && isProof(foldRow(value)),
  );
}

function countsFailures(body: Fields): boolean {
  return Object.keys(body).some(
    (name) => FAILURE_COUNT.test(name) && !isObject(body[name]) && Number(body[name]) > 0,
  );
}

/** Whether a reply lists its failures and only counts its work, as Elasticsearch's `_update_by_query` does. */
export function countsWork(body: Fields): boolean {
  // A larger number under such a name is a time.
  const isWork = ([name, count]: [string, unknown]) =>
    typeof count === "number" && count > 0 && count < 1e8 && WORK_COUNT.test(name);
  return asList(body.failures ?? body.errors).length > 0 && Object.entries(body).some(isWork);
}

/** A batch that lists what was done apart from what failed. */
function findSplitLists(lists: RowList[], status: number): RowList[] | undefined {
  const failed = lists.filter(({ purpose, rows }) => purpose === "failed" && rows.length > 0);
  const done = lists.filter(({ purpose }) => purpose === "done");
  // In a plain error, `accepted` lists what would have been.
  if (failed.length === 0) return done.some(({ name }) => name !== "accepted") ? done : undefined;
  // Beside a list of errors, plain results are finished work only if they are records or pages.
  const results = lists.filter(({ name, rows: [first] }) => {
    if (name !== "results" && name !== "issues") return false;
    return first ? (findRowId(foldRow(first)) ?? findRowUrl(foldRow(first))) : status < 400;
  });
  const isBatch = done.length + results.length > 0 || foldRow(failed[0]?.rows[0]).senderfault !== undefined;
  return isBatch ? [...(done.length > 0 ? done : results), ...failed] : undefined;
}

/** The rows of a batch reply, or the work that a failure lists as done. A list of ordinary records gives nothing. */
export function findRows(
  body: Fields | unknown[],
  context?: ReadContext,
  status = 200,
): RowList[] | undefined {
  const effect = declaredEffect(context);
  const isProof = (row: Fields) => status === 207 || answersUs(row, effect);
  if (Array.isArray(body)) {
    // Under a failing status, a list with no success in it is a list of errors.
    const isBatch =
      status < 400 || body.map(foldRow).some((row) => (row.ok ?? row.success ?? row.result) !== undefined);
    return isBatch && hasFailure(body, isProof) ? [{ name: "", purpose: "rows", rows: body }] : undefined;
  }
  const lists = listsIn(body);
  if (lists.length === 0 || (body.id && status < 400 && status !== 207)) return;

  const isCounted = (effect !== "read" || body.errors === true) && countsFailures(body);
  function isWholeBatch({ purpose, rows }: RowList): boolean {
    if (purpose !== "rows" && purpose !== "replies") return purpose === "unprocessed";
    return hasFailure(rows, (row) => {
      const isReply = purpose === "replies" && (row.body || row.href);
      return isProof(row) || isReply || (isCounted && !hasRole(row, "history"));
    });
  }
  const whole = lists.find(isWholeBatch);
  return whole ? [whole] : findSplitLists(lists, status);
}
