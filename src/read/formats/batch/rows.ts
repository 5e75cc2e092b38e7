import type { Step } from "../../../problem/problem.js";
import { findCreated } from "../../created.js";
import { stepStatusOf } from "../../members.js";
import {
  type Fields,
  fieldsOf,
  flagOf,
  fold,
  idOf,
  isErrorValue,
  isRecord,
  matches,
  memoize,
  statusOf,
  textOf,
} from "../../values.js";

/** A row's members. Elasticsearch wraps them in the name of the operation. */
export function rowOf(row: unknown): Fields {
  if (!isRecord(row)) return { id: row };
  const operation = row.index ?? row.create ?? row.update ?? row.delete;
  return fieldsOf(isRecord(operation) ? operation : row);
}

export const httpStatusOf = (row: Fields): number | undefined =>
  statusOf(row.httpstatuscode ?? row.statuscode ?? row.status ?? (row.body ? row.code : undefined));

export function urlOf(row: Fields): string | undefined {
  const url = row.url ?? row.retrievedurl ?? (row.status ? row.id : undefined);
  return matches(/^https?:/, url) ? textOf(url) : undefined;
}

export const errorOf = (row: Fields): unknown => row.error ?? row.errors ?? row.errorcode ?? row.errormessage;

const isVerdictName = memoize((key) =>
  /^(?:ok|success|index|create|update|delete|code)$|error|status/.test(fold(key)),
);

/** Most lists hold plain records, which this clears without copying them. */
export function mayHaveFailed(row: unknown): boolean {
  if (isRecord(row)) for (const key in row) if (isVerdictName(key)) return true;
  return false;
}

/** What a row says became of it, if it says. */
export function verdictOf(row: Fields): Step["status"] | undefined {
  const flag = flagOf(row.success ?? row.ok);
  if (flag !== undefined) return flag ? "completed" : "failed";
  if (isErrorValue(errorOf(row))) return "failed";
  // Deleting what is not there is no error, and no work either.
  if (row.result === "not_found") return "not_started";
  const status = httpStatusOf(row);
  if (status) return status < 400 ? "completed" : "failed";
  return row.status === "pending" ? "unknown" : stepStatusOf(row.status ?? row.urlretrievalstatus);
}

/** The ID of the record that a row made. In a row, `id` may be the caller's own name for the request. */
export function createdIdOf(fields: Fields): string | undefined {
  // People know a Jira issue by its key. Any other key may be a secret, unless it is all there is.
  const key = matches(/^[A-Z][A-Z\d]*-\d+$/, fields.key) ? fields.key : undefined;
  const assigned = key ?? fields.messageid ?? fields.eventid ?? fields.sequencenumber ?? fields.recordid;
  // Most rows have a plain ID, and a long batch should not pay for a search in each.
  const plain = Number.isSafeInteger(fields.id) ? fields.id : textOf(fields.id);
  return idOf(assigned ?? plain) ?? findCreated(fields).id ?? idOf(fields.key ?? fields.href);
}
