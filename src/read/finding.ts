import type { Problem, ProblemKind } from "../problem/problem.js";
import { MAX_ITEMS } from "./limits.js";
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
  /** The kind that a well-known wording or class name gives. It outranks the status, but proves no refusal. */
  worded?: ProblemKind;
  /** The same from a vaguer wording, which counts only when there is nothing else. */
  hinted?: ProblemKind;
  /** The source's own retry flag. */
  retryable?: boolean;
  /** Milliseconds that the source asked us to wait. */
  delay?: number;
  /** Milliseconds until an exhausted rate-limit counter refills. */
  reset?: number;
  /** Milliseconds that only a sentence names. */
  wordedDelay?: number;
  /** Whether a retry or a redirect came before the request that failed. A refusal speaks only for its own. */
  earlierRequest?: "possible" | "sent";
  /** The text has words of whoever threw it, and not only of the API that it quotes. */
  unvetted?: true;
  /** This is a validator's own report, which does not say whether it checked the input or the answer. */
  fromValidator?: true;
  /** A host's rule says that this is no failure. */
  isSuccess?: true;
  /** Where to search for the reason if the known members do not give it. */
  envelope?: unknown;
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
  finding.form === "problem"
    ? finding
    : Object.assign(finding, { title: undefined, detail: undefined, envelope: undefined });
