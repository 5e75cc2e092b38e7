import type { Step } from "../../problem/problem.js";
import { readBody } from "../bodies/readBody.js";
import { readList } from "../bodies/readEnvelope.js";
import { type Finding, merge, rowScope, type Scope } from "../finding.js";
import { combine, failedStep } from "../judge/combine.js";
import { weigh } from "../judge/weigh.js";
import { type Fields, failingStatusOf, fieldsOf, fold, idOf, isRecord, listOf, recordOf } from "../values.js";
import { createdIdOf } from "./rows.js";

/** A mutation's own list of refusals. A plain `errors` is one only when nothing else came back. */
function userErrorsOf(payload: unknown): unknown[] | undefined {
  if (!isRecord(payload)) return;
  for (const name in payload) {
    const errors = payload[name];
    if (!Array.isArray(errors) || errors.length === 0) continue;
    if (fold(name).endsWith("usererrors")) return errors;
    const others = name === "errors" && Object.values(payload).filter((member) => member !== errors);
    if (others && others.length > 0 && others.every((member) => member === null)) return errors;
  }
}

export function hasUserErrors(data: unknown): boolean {
  if (isRecord(data)) for (const field in data) if (userErrorsOf(data[field])) return true;
  return false;
}

function isGraphqlError(error: unknown): boolean {
  const { message, locations, extensions } = recordOf(error);
  return typeof message === "string" && !!(locations || extensions);
}

/** Shopify gives the query's cost and the bucket's refill rate in place of a delay. */
function refillDelayOf(extensions: unknown): number | undefined {
  const cost = fieldsOf(recordOf(extensions).cost);
  const { currentlyavailable, restorerate } = fieldsOf(cost.throttlestatus);
  const seconds = (Number(cost.requestedquerycost) - Number(currentlyavailable)) / Number(restorerate);
  return seconds > 0 ? Math.ceil(seconds * 1000) : undefined;
}

/** Reads a GraphQL reply. Each top-level field is one step, with an outcome of its own. */
export function readGraphql(body: Fields, outer: Scope): Finding | undefined {
  if (outer.inRow || !(body.errors || body.graphqlerrors || body.data)) return;
  const errors = listOf(body.errors ?? body.graphqlerrors);
  const data = recordOf(body.data);
  const hasPaths = body.data && errors.some((error) => Array.isArray(recordOf(error).path));
  if (!(hasPaths || errors.some(isGraphqlError) || hasUserErrors(data))) return;

  const steps: Step[] = [];
  const causes: Finding[] = [];
  function fail(label: string | undefined, read: (scope: Scope) => Finding, stated?: Finding): void {
    const scope = rowScope(outer);
    const cause = weigh(merge({ status: failingStatusOf(outer.status) }, read(scope), stated), scope);
    causes.push(cause);
    steps.push(failedStep(cause, label, scope));
  }

  for (const [label, payload] of Object.entries(data)) {
    const refusals = userErrorsOf(payload);
    if (refusals) fail(label, (scope) => readList(refusals, scope), { likely: "invalid_input" });
    else if (payload !== null && label !== "__typename")
      steps.push({ label, status: "completed", id: createdIdOf(fieldsOf(payload)) });
  }
  for (const error of errors) {
    const path = listOf(recordOf(error).path).map(idOf);
    // An error below a null field means that the field ran, and its result was lost on the way out.
    const isLost = path.length > 1 && !data[path[0] ?? ""];
    const neverRan = path.length === 0 && !body.data && recordOf(error).locations;
    fail(path.join(".") || undefined, (scope) => readBody(error, scope), {
      body: error,
      outcome: isLost ? "unknown" : undefined,
      likely: neverRan ? "malformed_call" : undefined,
    });
  }

  const root = merge(combine(causes), { delay: refillDelayOf(body.extensions) });
  if (steps.length > causes.length || new Set(steps.map((step) => step.label)).size > 1)
    return { ...root, steps };
  // One field failed, perhaps for several reasons.
  const reasons = causes.flatMap((cause) => [
    ...(cause.detail === root.detail ? [] : [{ detail: cause.detail }]),
    ...(cause.errors ?? []),
  ]);
  return { ...root, errors: reasons };
}
