import { KINDS } from "../problem/kinds.js";
import type { Action, Problem } from "../problem/problem.js";
import { addUpSideEffects } from "./classify/sideEffects.js";
import { weigh } from "./classify/weigh.js";
import { cleanProblem } from "./clean/cleanProblem.js";
import type { ReadContext } from "./context.js";
import { declaredEffect } from "./context.js";
import type { Finding } from "./finding.js";
import { readFormat } from "./formats/readFormat.js";
import { Scope } from "./scope.js";
import { isFetchResponse } from "./unwrap/findReply.js";
import { unwrap } from "./unwrap/unwrap.js";
import { asList, attempt, isError } from "./values.js";

// The pipeline, which runs one way: unwrap, formats, classify, clean.

const MAX_DELAY = 366 * 86_400_000;

/** What `scope.read` does. A result may hold a client's error, where a body holds only data. */
function readNested(value: unknown, scope: Scope): Finding {
  return isError(value) || isFetchResponse(value) ? unwrap(value, scope) : readFormat(value, scope);
}

/** A link that came with the failure belongs to the action that removes its cause. */
function withRemedyLink({ actions, link, kind = "unexpected" }: Finding): Action[] | undefined {
  const { remedy } = KINDS[kind];
  return link && remedy && remedy !== "edit_input"
    ? [...(asList(actions) as Action[]), { kind: remedy, href: link }]
    : actions;
}

export interface Conclusion {
  problem: Problem;
  /** A host's rule says that this is no failure, which counts only where a success was possible. */
  isSuccess?: true;
}

function finish(found: Finding, scope: Scope): Conclusion {
  const { context, now } = scope;
  const finding = weigh(found, scope);
  const declared = declaredEffect(context);
  const { delay, retryAt, instance, form, isSuccess } = finding;
  const derived: Finding = {
    tool: context.tool ?? finding.tool,
    operation: context.operation ?? finding.operation,
    idempotent: declared ? declared === "idempotent" || undefined : finding.idempotent,
    autoRetry: declared ? undefined : finding.autoRetry,
    retryAt:
      retryAt ?? (delay === undefined ? undefined : new Date(now + Math.min(delay, MAX_DELAY)).toISOString()),
    actions: withRemedyLink(finding),
    // An instance that is no path names the occurrence.
    reference: finding.reference ?? (form === "document" && !instance?.includes("/") ? instance : undefined),
  };
  return {
    problem: cleanProblem(Object.assign(finding, addUpSideEffects(finding, context), derived)),
    isSuccess,
  };
}

/** Runs a reader and makes a Problem of what it found. Input that cannot be read gives a plain one. */
export function conclude(context: ReadContext | undefined, read: (scope: Scope) => Finding): Conclusion {
  const scope = new Scope(readNested, context ?? {});
  return attempt(() => finish(read(scope), scope)) ?? finish({}, scope);
}
