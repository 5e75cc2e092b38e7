import type { Problem, ProblemKind } from "../problem/problem.js";
import type { ReadContext } from "./context.js";
import { MAX_DEPTH, MAX_ITEMS, MAX_VALUES } from "./limits.js";
import type { Fields } from "./values.js";

/**
 * What a reader saw, before it is weighed and cleaned. A member of Problem is set only when the source
 * stated it; the other members are evidence from which `classify` works out the rest.
 */
export interface Finding extends Partial<Problem> {
  /** Machine codes, the most specific first. */
  codes?: string[];
  /** The kind to assume when no code or status says more. */
  likely?: ProblemKind;
  /** The source's own retry flag. */
  retryable?: boolean;
  /** Milliseconds that the source asked us to wait. */
  delay?: number;
  /** Milliseconds until an exhausted rate-limit counter refills. */
  reset?: number;
  /** A page where the cause can be removed. */
  link?: string;
  /** Whether the source is a finished Problem, or at least an RFC 9457 document. */
  form?: "problem" | "document";
  /** The request's method and URL, where a client recorded them. */
  method?: string;
  url?: string;
  /** What host rules are shown. */
  body?: unknown;
}

/** Where a reader stands in the input. */
export interface Scope {
  context: ReadContext;
  now: number;
  depth: number;
  /** Shared by all the readers of one failure. */
  budget: { values: number };
  /** The status of the reply or envelope around the value. */
  status?: number;
  /** The reply's content type says that it is a problem document. */
  isDocument?: boolean;
  /** Rows hold no batches of their own. */
  inRow?: boolean;
}

export function newScope(context: ReadContext, now = context.now): Scope {
  return {
    context,
    now: Number.isFinite(now) ? Number(now) : Date.now(),
    depth: 0,
    budget: { values: MAX_VALUES },
  };
}

/** The same place in the input, under another status. */
export function within(
  { context, now, depth, budget, inRow }: Scope,
  status?: number,
  isDocument?: boolean,
): Scope {
  return { context, now, depth, budget, status, isDocument, inRow };
}

/** The scope one level down, or nothing when a limit is reached. */
export function descend(scope: Scope): Scope | undefined {
  if (scope.depth >= MAX_DEPTH || scope.budget.values-- <= 0) return;
  const inner = within(scope, scope.status, scope.isDocument);
  inner.depth++;
  return inner;
}

/** Each row has a budget of its own, so that a long batch is read to its end. */
export const rowScope = (scope: Scope): Scope =>
  Object.assign(within(scope, scope.status), { inRow: true, budget: { values: MAX_VALUES } });

/** One finding from several, the most trusted first. Codes and field errors add up. */
export function merge(...findings: (Finding | undefined)[]): Finding {
  const merged: Fields = {};
  for (const finding of findings) {
    if (!finding) continue;
    // A finished Problem needs nothing from the envelopes around it.
    if (finding.form === "problem") return finding;
    for (const name in finding) {
      const member = (finding as Fields)[name];
      if (member === undefined) continue;
      const known = merged[name];
      if (known === undefined) merged[name] = member;
      else if ((name === "codes" || name === "errors") && (known as unknown[]).length <= MAX_ITEMS) {
        merged[name] = (known as unknown[]).concat(member);
      }
    }
  }
  return merged;
}

/** A finding that `merge` treats like any other, where the envelope knows of work that it does not. */
export const asPart = (finding: Finding): Finding =>
  finding.form === "problem" ? { ...finding, form: "document" } : finding;

export const withoutText = (finding: Finding): Finding =>
  finding.form === "problem" ? finding : Object.assign(finding, { title: undefined, detail: undefined });
