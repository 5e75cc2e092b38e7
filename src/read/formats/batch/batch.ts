import type { Step } from "../../../problem/problem.js";
import { combine, toStep } from "../../classify/combine.js";
import { weigh } from "../../classify/weigh.js";
import { asPart, type Finding, merge } from "../../finding.js";
import { parseBody } from "../../parse/parseBody.js";
import type { Scope } from "../../scope.js";
import { readReply } from "../../unwrap/readReply.js";
import { withholdUnvetted } from "../../unwrap/strict.js";
import {
  attempt,
  type Fields,
  fieldsOf,
  flagOf,
  idOf,
  isError,
  isObject,
  isRecord,
  matches,
} from "../../values.js";
import { envelope } from "../envelope.js";
import type { Data, Format } from "../format.js";
import { findRows, type RowList } from "./findRows.js";
import { createdIdOf, httpStatusOf, rowOf, urlOf, verdictOf } from "./rows.js";

const labelOf = (row: Fields): string | undefined =>
  urlOf(row) ?? idOf(row.referenceid ?? row.customid ?? row.label ?? row.name);

function completedStep(row: Fields, { name }: RowList): Step {
  const label = labelOf(row);
  // In these rows `id` is the caller's name for the request, and the record is inside.
  const record =
    row.body ?? (row.status === "fulfilled" ? row.value : isRecord(row.result) ? row.result : undefined);
  if (record || row.jsonrpc || (name === "responses" && row.status)) {
    return {
      label: label ?? idOf(row.id),
      status: "completed",
      id: createdIdOf(fieldsOf(parseBody(record))),
    };
  }
  const id = createdIdOf(row);
  return {
    label: label ?? (row.messageid ? idOf(row.id) : undefined),
    status: "completed",
    id: id === label ? undefined : id,
  };
}

function readFailedRow(row: Fields, scope: Scope): Finding {
  const body = row.body ?? (isObject(row.result) ? row.result : row);
  const finding = readReply(
    { status: httpStatusOf(row) ?? scope.status, headers: row.headers ?? row.httpheaders, body },
    scope,
  );
  return flagOf(row.senderfault) ? merge(finding, { likely: "invalid_input" }) : finding;
}

/** Rows that differ only in their names failed alike, so one reading serves them all. */
function signatureOf(row: Fields): string | undefined {
  const { id: _id, key: _key, url: _url, index: _index, ...rest } = row;
  return attempt(() => JSON.stringify(rest));
}

function readRejection(reason: unknown, scope: Scope): Finding {
  return Object.assign(withholdUnvetted(scope.read(reason), reason, scope), { body: reason });
}

function readRows(lists: RowList[], scope: Scope): Finding {
  const causes = new Map<unknown, Finding>();
  function causeOf(row: Fields): Finding {
    const thrown = row.status === "rejected" ? row.reason : isError(row.error) && row.error;
    const key = thrown || (!scope.context.rules && signatureOf(row)) || row;
    const cause =
      causes.get(key) ??
      weigh(thrown ? readRejection(thrown, scope.forRow()) : readFailedRow(row, scope.forRow()), scope);
    causes.set(key, cause);
    return cause;
  }

  function stepOf(value: unknown, list: RowList): Step {
    const isFailure = list.role === "failed";
    // A list of failures may hold bare messages, or the bare names of what failed.
    const row = isFailure && matches(/\s/, value) ? { message: value } : rowOf(value);
    // Among rows that each give a verdict, a word that we do not know may mean anything.
    const unsaid = lists.length === 1 && typeof row.status === "string" ? "unknown" : "completed";
    const status = isFailure ? "failed" : list.role === "done" ? "completed" : (verdictOf(row) ?? unsaid);
    if (status === "completed") return completedStep(row, list);
    const label = labelOf(row) ?? idOf(row.id ?? row.key ?? row.href);
    return status === "failed" ? toStep(causeOf(row), label, scope) : { label, status };
  }

  const steps = ([] as Step[]).concat(
    ...lists.map((list) => list.rows.filter(Boolean).map((row) => stepOf(row, list))),
  );
  if (causes.size === 0) return { steps };
  const root = combine([...causes.values()]);
  if (lists[0]?.role === "unprocessed") return { ...root, steps, outcome: "partial" };
  // One nameless row is a plain failure that came wrapped in a list. Otherwise the steps tell the outcome.
  return steps.length === 1 && !steps[0]?.label ? root : { ...root, steps, outcome: "not_started" };
}

/** A batch reply, as one step for each row, led by the root cause of its failures. */
export const batch: Format<Data & { lists: RowList[] }> = {
  match({ body, fields }, { inRow, context, status }) {
    const lists = !inRow && findRows(Array.isArray(body) ? body : fields, context, status);
    return lists && { body, fields, lists };
  },
  read({ body, fields, lists }, scope) {
    const rows = readRows(lists, scope);
    // The envelope's list of errors has already been read, as the failed rows.
    const { errors: _failed, issues: _done, ...rest } = fields;
    return merge(rows, asPart(envelope.read({ body, fields: rows.kind ? rest : fields }, scope)));
  },
};
