import { KINDS } from "../problem/kinds.js";
import type { Action, Problem } from "../problem/problem.js";
import { addContext } from "./classify/addContext.js";
import { weigh } from "./classify/weigh.js";
import { cleanProblem } from "./clean/cleanProblem.js";
import { declaredEffect, type ReadContext } from "./context.js";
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
function addRemedyLink(finding: Finding): void {
  const { actions, link, kind = "unexpected" } = finding;
  if (!link) return;
  const { remedy } = KINDS[kind];
  if (remedy && remedy !== "edit_input")
    finding.actions = [...(asList(actions) as Action[]), { kind: remedy, href: link }];
}

interface Conclusion {
  problem: Problem;
  /** A host's rule says that this is no failure, which counts only where a success was possible. */
  isSuccess?: true;
}

function finish(found: Finding, scope: Scope): Conclusion {
  const { context, now } = scope;
  const finding = weigh(found, scope);
  const { delay, instance, form, isSuccess } = finding;
  if (delay !== undefined) finding.retryAt ??= new Date(now + Math.min(delay, MAX_DELAY)).toISOString();
  // An instance that is no path names the occurrence.
  if (form === "document" && instance && !instance.includes("/")) finding.reference ??= instance;
  addRemedyLink(finding);
  addContext(finding, context);
  // A newly declared effect may make a stored countdown unsafe.
  if (declaredEffect(context)) finding.autoRetry = undefined;
  return { problem: cleanProblem(finding), isSuccess };
}

/** Runs a reader and makes a Problem of what it found. Input that cannot be read gives a plain one. */
export function conclude(context: ReadContext | undefined, read: (scope: Scope) => Finding): Conclusion {
  const scope = new Scope(readNested, context ?? {});
  return attempt(() => finish(read(scope), scope)) ?? finish({}, scope);
}
