import type { Step } from "../../problem/problem.js";
import { combine, toStep } from "../classify/combine.js";
import { weigh } from "../classify/weigh.js";
import { declaredEffect } from "../context.js";
import { type Finding, merge } from "../finding.js";
import type { Scope } from "../scope.js";
import {
  asFailingStatus,
  asId,
  asList,
  asRecord,
  type Fields,
  fold,
  foldMembers,
  isError,
  isRecord,
} from "../values.js";
import { findRowId } from "./batch/rows.js";
import { readErrorList } from "./errorList.js";
import type { Data } from "./format.js";

interface GraphqlReply {
  /** Absent when the request never ran, or when a client kept only the errors. */
  data?: unknown;
  errors: unknown[];
  extensions?: unknown;
}

const isFilledList = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;

function isUserError(error: unknown): boolean {
  const { message, field, code } = asRecord(error);
  return !!(message ?? field ?? code);
}

/** A mutation's own list of refusals, as Shopify names it. */
export function findUserErrors(payload: unknown): unknown[] | undefined {
  if (!isRecord(payload)) return;
  for (const name in payload) {
    const errors = payload[name];
    if (isFilledList(errors) && fold(name).endsWith("usererrors") && isUserError(errors[0])) return errors;
  }
}

/** The same, or a plain `errors` when nothing else came back. */
function findRefusals(payload: unknown): unknown[] | undefined {
  if (!isRecord(payload) || !isFilledList(payload.errors)) return findUserErrors(payload);
  const { errors, __typename, ...rest } = payload;
  const others = Object.values(rest);
  return others.length > 0 && others.every((member) => member === null) ? errors : findUserErrors(payload);
}

export const hasUserErrors = (data: unknown): boolean =>
  isRecord(data) && Object.values(data).some(findRefusals);

function isGraphqlError(error: unknown): boolean {
  const { message, locations, extensions } = asRecord(error);
  return typeof message === "string" && !!(locations || extensions);
}

/** Shopify gives the query's cost and the bucket's refill rate in place of a delay. */
function readRefillDelay(extensions: unknown): number | undefined {
  const cost = foldMembers(asRecord(extensions).cost);
  const { currentlyavailable, restorerate } = foldMembers(cost.throttlestatus);
  const seconds = (Number(cost.requestedquerycost) - Number(currentlyavailable)) / Number(restorerate);
  return seconds > 0 ? Math.ceil(seconds * 1000) : undefined;
}

function findGraphqlReply(body: Fields, fields: Fields): GraphqlReply | undefined {
  // Apollo and urql resolve to `{ data, error }`, with the errors inside that one.
  const holder = isError(fields.error) ? foldMembers(fields.error) : fields;
  const errors = asList(holder.errors ?? holder.graphqlerrors);
  const { data } = body;
  const hasPaths =
    (data || holder.graphqlerrors) && errors.some((error) => Array.isArray(asRecord(error).path));
  if (hasPaths || errors.some(isGraphqlError) || hasUserErrors(data)) {
    return { data, errors, extensions: fields.extensions };
  }
  // graphql-request resolves to the data alone.
  const isBareData = !data && !fields.error && Object.values(fields).some(findUserErrors);
  return isBareData ? { data: body, errors: [] } : undefined;
}

/** What an error's place in the result says of the work behind it. */
function judgeByPath(error: unknown, path: (string | undefined)[], data: unknown): Finding {
  // An error below a null field means that the field ran, and its result was lost on the way out.
  const isLost = path.length > 1 && !asRecord(data)[path[0] ?? ""];
  // A request that ran has `data`, if only null. Without it, the other fields' work is out of sight.
  const isDropped = path.length > 0 && data === undefined;
  const neverRan = path.length === 0 && !data && asRecord(error).locations;
  return {
    body: error,
    outcome: isLost || isDropped ? "unknown" : undefined,
    likely: neverRan ? "malformed_call" : undefined,
  };
}

/** A GraphQL reply. Each top-level field is one step, with an outcome of its own. */
export function readGraphql({ body, fields }: Data, scope: Scope): Finding | undefined {
  const reply = !scope.inRow && findGraphqlReply(body, fields);
  if (!reply) return;
  const { data, errors, extensions } = reply;
  const isQuery = declaredEffect(scope.context) === "read";
  const steps: Step[] = [];
  const causes: Finding[] = [];
  function fail(label: string | undefined, found: Finding, implied: Finding): void {
    const cause = weigh(merge({ status: asFailingStatus(scope.status) }, found, implied), scope);
    causes.push(cause);
    steps.push(toStep(cause, label, scope));
  }

  for (const [label, payload] of Object.entries(asRecord(data))) {
    const refusals = findRefusals(payload);
    if (refusals) {
      fail(label, readErrorList(refusals, scope.forRow()), { likely: "invalid_input" });
    } else if (payload !== null && label !== "__typename") {
      steps.push({ label, status: "completed", id: isQuery ? undefined : findRowId(foldMembers(payload)) });
    }
  }
  for (const error of errors) {
    const path = asList(asRecord(error).path).map(asId);
    fail(path.join(".") || undefined, scope.forRow().read(error), judgeByPath(error, path, data));
  }

  const root = merge(combine(causes), { delay: readRefillDelay(extensions) });
  const hasSeveralFields =
    steps.length > causes.length || steps.some(({ label }) => label !== steps[0]?.label);
  if (hasSeveralFields) return { ...root, steps };
  // One field failed, perhaps for several reasons.
  const reasons = causes.flatMap(({ detail, errors = [] }) =>
    detail === root.detail ? errors : [{ detail }, ...errors],
  );
  return { ...root, errors: reasons };
}
