import type { Step } from "../../../problem/problem.js";
import { combine, toStep } from "../../classify/combine.js";
import { weigh } from "../../classify/weigh.js";
import { asPart, type Finding, merge } from "../../finding.js";
import { parseBody } from "../../parse/parseBody.js";
import type { Scope } from "../../scope.js";
import { readReply } from "../../unwrap/readReply.js";
import { readVetted } from "../../unwrap/strict.js";
import {
  asFlag,
  asId,
  asList,
  attempt,
  type Fields,
  foldMembers,
  isError,
  isObject,
  isRecord,
  matches,
} from "../../values.js";
import { readEnvelope } from "../envelope.js";
import { readErrorList } from "../errorList.js";
import type { Data } from "../format.js";
import { countsWork, findRows, type RowList } from "./findRows.js";
import { findRowId, findRowStatus, findRowUrl, foldRow, judgeRow } from "./rows.js";

const findLabel = (row: Fields): string | undefined =>
  findRowUrl(row) ?? asId(row.referenceid ?? row.customid ?? row.label ?? row.name);

/** What a row made, where the row only wraps it. */
function findWrappedRecord({ body, status, value, result }: Fields): unknown {
  if (body !== undefined) return body;
  if (status === "fulfilled") return value;
  if (isRecord(result)) return result;
}

function completedStep(row: Fields, { name }: RowList): Step {
  const label = findLabel(row);
  const record = findWrappedRecord(row);
  // In these rows `id` is the caller's name for the request, and the record is inside.
  if (record || row.jsonrpc || (name === "responses" && row.status)) {
    return {
      label: label ?? asId(row.id),
      status: "completed",
      id: findRowId(foldMembers(parseBody(record))),
    };
  }
  const id = findRowId(row);
  return {
    label: label ?? (row.messageid ? asId(row.id) : undefined),
    status: "completed",
    id: id === label ? undefined : id,
  };
}

function readFailedRow(row: Fields, scope: Scope): Finding {
  const body = row.body ?? (isObject(row.result) ? row.result : row);
  const finding = readReply(
    { status: findRowStatus(row) ?? scope.status, headers: row.headers ?? row.httpheaders, body },
    scope,
  );
  return asFlag(row.senderfault) ? merge(finding, { likely: "invalid_input" }) : finding;
}

/** Rows that differ only in their names failed alike, so one reading serves them all. */
function toSignature(row: Fields): string | undefined {
  const { id: _id, key: _key, url: _url, index: _index, ...rest } = row;
  return attempt(() => JSON.stringify(rest));
}

const readRejection = (reason: unknown, scope: Scope): Finding =>
  Object.assign(readVetted(reason, scope), { body: reason });

function readRows(lists: RowList[], scope: Scope): Finding {
  const causes = new Map<unknown, Finding>();
  function readCause(row: Fields): Finding {
    const thrown = row.status === "rejected" ? row.reason : isError(row.error) && row.error;
    // A host's rule may tell rows apart by their names.
    const key = thrown || (!scope.context.rules && toSignature(row)) || row;
    let cause = causes.get(key);
    if (!cause) {
      cause = weigh(
        thrown ? readRejection(thrown, scope.forRow()) : readFailedRow(row, scope.forRow()),
        scope,
      );
      causes.set(key, cause);
    }
    return cause;
  }

  function judgeInList(row: Fields, { purpose }: RowList): Step["status"] {
    if (purpose === "failed") return "failed";
    if (purpose === "done") return "completed";
    // Among rows that each give a verdict, a word that we do not know may mean anything.
    return judgeRow(row) ?? (lists.length === 1 && typeof row.status === "string" ? "unknown" : "completed");
  }

  function readStep(value: unknown, list: RowList): Step {
    // A list of failures may hold bare messages, or the bare names of what failed.
    const row = list.purpose === "failed" && matches(/\s/, value) ? { message: value } : foldRow(value);
    const status = judgeInList(row, list);
    if (status === "completed") return completedStep(row, list);
    const label = findLabel(row) ?? asId(row.id ?? row.key ?? row.href);
    return status === "failed" ? toStep(readCause(row), label, scope) : { label, status };
  }

  const steps: Step[] = [];
  for (const list of lists) {
    for (const row of list.rows) if (row) steps.push(readStep(row, list));
  }
  if (causes.size === 0) return { steps };
  const root = combine([...causes.values()]);
  if (lists[0]?.purpose === "unprocessed") return { ...root, steps, outcome: "partial" };
  // One nameless row is a plain failure that came wrapped in a list. Otherwise the steps tell the outcome.
  return steps.length === 1 && !steps[0]?.label ? root : { ...root, steps, outcome: "not_started" };
}

/** A batch reply, as one step for each row, led by the root cause of its failures. */
export function readBatch({ body, fields }: Data, scope: Scope): Finding | undefined {
  const lists = !scope.inRow && findRows(Array.isArray(body) ? body : fields, scope.context, scope.status);
  if (!lists) return;
  const rows = readRows(lists, scope);
  // The envelope's list of errors has already been read, as the failed rows.
  const { errors: _failed, issues: _done, ...rest } = fields;
  return merge(rows, asPart(readEnvelope({ body, fields: rows.kind ? rest : fields }, scope)));
}

/** A batch that only counts what it did. There are no IDs to show, but sending it again would repeat work. */
export function readCountedBatch(data: Data, scope: Scope): Finding | undefined {
  if (!countsWork(data.fields)) return;
  const failures = readErrorList(asList(data.fields.failures), scope);
  const finding = merge(asPart(readEnvelope(data, scope)), asPart(failures));
  const crashed = (scope.status ?? 0) >= 500 || (finding.status ?? 0) >= 500;
  return { ...finding, outcome: crashed ? "unknown" : "partial" };
}
