import type { Step } from "../../../problem/problem.js";
import { findCreated } from "../../created.js";
import { asStepStatus } from "../../members.js";
import {
  asFlag,
  asId,
  asStatus,
  asText,
  type Fields,
  fold,
  foldMembers,
  isErrorValue,
  isRecord,
  matches,
  memoize,
} from "../../values.js";

/** A row's members. Elasticsearch wraps them in the name of the operation. */
export function foldRow(row: unknown): Fields {
  if (!isRecord(row)) return { id: row };
  const operation = row.index ?? row.create ?? row.update ?? row.delete;
  return foldMembers(isRecord(operation) ? operation : row);
}

export const findRowStatus = (row: Fields): number | undefined =>
  asStatus(row.httpstatuscode ?? row.statuscode ?? row.status ?? (row.body ? row.code : undefined));

export function findRowUrl(row: Fields): string | undefined {
  const url = row.url ?? row.retrievedurl ?? (row.status ? row.id : undefined);
  return matches(/^https?:/, url) ? asText(url) : undefined;
}

export const findRowError = (row: Fields): unknown =>
  row.error ?? row.errors ?? row.errorcode ?? row.errormessage;

const mayTellOutcome = memoize((key) =>
  /^(?:ok|success|index|create|update|delete|code)$|error|status/.test(fold(key)),
);

/** Most lists hold plain records, which this clears without copying them. */
export function mayHaveFailed(row: unknown): boolean {
  if (!isRecord(row)) return false;
  for (const key in row) if (mayTellOutcome(key)) return true;
  return false;
}

/** What a row says became of it, if it says. */
export function judgeRow(row: Fields): Step["status"] | undefined {
  const flag = asFlag(row.success ?? row.ok);
  if (flag !== undefined) return flag ? "completed" : "failed";
  if (isErrorValue(findRowError(row))) return "failed";
  // Deleting what is not there is no error, and no work either.
  if (row.result === "not_found") return "not_started";
  const status = findRowStatus(row);
  if (status) return status < 400 ? "completed" : "failed";
  return row.status === "pending" ? "unknown" : asStepStatus(row.status ?? row.urlretrievalstatus);
}

/** The ID of the record that a row made. In a row, `id` may be the caller's own name for the request. */
export function findRowId(fields: Fields): string | undefined {
  // People know a Jira issue by its key. Any other key may be a secret, unless it is all there is.
  const key = matches(/^[A-Z][A-Z\d]*-\d+$/, fields.key) ? fields.key : undefined;
  const assigned = key ?? fields.messageid ?? fields.eventid ?? fields.sequencenumber ?? fields.recordid;
  // Most rows have a plain ID, and a long batch should not pay for a search in each.
  const plain = Number.isSafeInteger(fields.id) ? fields.id : asText(fields.id);
  return asId(assigned ?? plain) ?? findCreated(fields).id ?? asId(fields.key ?? fields.href);
}
