import type { Step } from "../../problem/problem.js";
import { parseBody } from "../bodies/parseBody.js";
import { readThrown } from "../clients/readThrown.js";
import { type Finding, merge, rowScope, type Scope } from "../finding.js";
import { readReply } from "../http/readReply.js";
import { combine, failedStep } from "../judge/combine.js";
import { weigh } from "../judge/weigh.js";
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
} from "../values.js";
import { listsOf, type RowList } from "./listsOf.js";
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

/** Reads a batch reply as one step for each row, led by the root cause of its failures. */
export function readBatch(body: Fields | unknown[], scope: Scope): Finding | undefined {
  const lists = scope.inRow ? undefined : listsOf(body, scope.context, scope.status);
  if (!lists) return;
  const causes = new Map<unknown, Finding>();
  function causeOf(row: Fields): Finding {
    const thrown = row.status === "rejected" ? row.reason : isError(row.error) && row.error;
    const key = thrown || (!scope.context.rules && signatureOf(row)) || row;
    const cause =
      causes.get(key) ??
      weigh(thrown ? readThrown(thrown, rowScope(scope)) : readFailedRow(row, rowScope(scope)), scope);
    causes.set(key, cause);
    return cause;
  }

  function stepOf(value: unknown, list: RowList): Step {
    const isFailure = list.role === "failed";
    // A list of failures may hold bare messages, or the bare names of what failed.
    const row = isFailure && matches(/\s/, value) ? { message: value } : rowOf(value);
    // Among rows that each give a verdict, a word that we do not know may mean anything.
    const unsaid = lists?.length === 1 && typeof row.status === "string" ? "unknown" : "completed";
    const status = isFailure ? "failed" : list.role === "done" ? "completed" : (verdictOf(row) ?? unsaid);
    if (status === "completed") return completedStep(row, list);
    const label = labelOf(row) ?? idOf(row.id ?? row.key ?? row.href);
    return status === "failed" ? failedStep(causeOf(row), label, scope) : { label, status };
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
