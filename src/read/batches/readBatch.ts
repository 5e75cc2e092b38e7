import type { Step } from "../../problem/problem.js";
import { parseBody } from "../bodies/parseBody.js";
import { readThrown } from "../clients/readThrown.js";
import { type Finding, merge, type Scope } from "../finding.js";
import { readReply } from "../http/readReply.js";
import { combine, failedStep, weigh } from "../judge/combine.js";
import { MAX_VALUES } from "../limits.js";
import { type Fields, fieldsOf, flagOf, idOf, isError, isRecord } from "../values.js";
import { listsOf, type RowList } from "./listsOf.js";
import { createdIdOf, httpStatusOf, rowOf, urlOf, verdictOf } from "./rows.js";

const labelOf = (row: Fields): string | undefined =>
  urlOf(row) ?? idOf(row.referenceid ?? row.customid ?? row.label ?? row.name);

function completedStep(row: Fields, list: RowList): Step {
  const label = labelOf(row);
  // In these rows `id` is the caller's name for the request, and the record is inside.
  const record =
    row.body ?? (row.status === "fulfilled" ? row.value : isRecord(row.result) ? row.result : undefined);
  const isReply = record || row.jsonrpc || (list.name === "responses" && row.status);
  if (isReply)
    return {
      label: label ?? idOf(row.id),
      status: "completed",
      id: createdIdOf(fieldsOf(parseBody(record))),
    };
  if (list.name === "successful" && row.messageid)
    return { label: idOf(row.id), status: "completed", id: idOf(row.messageid) };
  const id = createdIdOf(row);
  return { label, status: "completed", id: id === label ? undefined : id };
}

function readFailedRow(row: Fields, outer: Scope): Finding {
  const scope = { ...outer, inRow: true, budget: { values: MAX_VALUES } };
  const thrown = row.status === "rejected" ? row.reason : isError(row.error) ? row.error : undefined;
  if (thrown) return readThrown(thrown, scope);
  const body = row.body ?? (isRecord(row.result) || Array.isArray(row.result) ? row.result : row);
  const finding = readReply(
    { status: httpStatusOf(row), headers: row.headers ?? row.httpheaders, body },
    scope,
  );
  return flagOf(row.senderfault) ? merge(finding, { likely: "invalid_input" }) : finding;
}

/** Reads a batch reply as one step for each row, led by the root cause of its failures. */
export function readBatch(body: Fields | unknown[], scope: Scope): Finding | undefined {
  const lists = scope.inRow ? undefined : listsOf(body, scope.context, scope.status);
  if (!lists) return;
  const steps: Step[] = [];
  const causes: Finding[] = [];
  for (const list of lists) {
    for (const value of list.rows) {
      // A list of failures may hold bare messages, or the bare names of what failed.
      const row =
        list.status === "failed" && /\s/.test(idOf(value) ?? "") ? { message: value } : rowOf(value);
      const status = list.status === "failed" ? "failed" : (verdictOf(row) ?? list.status);
      if (status === "completed") {
        steps.push(completedStep(row, list));
        continue;
      }
      const label = labelOf(row) ?? idOf(row.id ?? row.key ?? row.href);
      const cause = status === "failed" && weigh(readFailedRow(row, scope), scope);
      if (cause) causes.push(cause);
      steps.push(cause ? failedStep(cause, label, scope) : { label, status });
    }
  }
  if (causes.length === 0) return { steps };
  const outcome = lists[0]?.name === "unprocessed" ? "partial" : "not_started";
  // One nameless row is a plain failure that came wrapped in a list.
  return steps.length === 1 && !steps[0]?.label && outcome !== "partial"
    ? combine(causes)
    : { ...combine(causes), steps, outcome };
}
