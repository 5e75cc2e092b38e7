import type { Step } from "../../problem/problem.js";
import { CLASS_NAME } from "../../problem/redact.js";
import { readStated } from "../bodies/readMembers.js";
import { isUseful } from "../clean/isUseful.js";
import { type Finding, merge, type Scope } from "../finding.js";
import { longest } from "../http/delays.js";
import { classify } from "./classify.js";
import { isConsequence, isCrash, isKnownCode } from "./codes.js";
import { effectOf } from "./effectOf.js";
import { askRules } from "./rules.js";

/** The code to show. A word says more than a number, and an exception's class is internal. */
function codeOf({ code, codes = [] }: Finding): string | undefined {
  const shown = codes.filter((candidate) => candidate.search(CLASS_NAME) < 0 || isKnownCode(candidate));
  return code ?? shown.find((candidate) => /[a-z]/i.test(candidate)) ?? shown[0];
}

/** Keeps the words that were written for the caller, and leads with a message that names no field. */
function wordsOf(finding: Finding): Finding {
  if (finding.form === "problem") return {};
  const crashed = !finding.form && (finding.status === 500 || isCrash(finding.codes));
  const keep = (text?: string) =>
    text && !crashed && isUseful(text) && !finding.codes?.includes(text) ? text : undefined;
  const title = keep(finding.title);
  const detail =
    keep(finding.detail) ??
    finding.errors?.map((error) => (error.pointer ? undefined : keep(error.detail))).find(Boolean);
  const errors = finding.errors?.filter(
    (error) => error.pointer || (keep(error.detail) && error.detail !== detail),
  );
  return { title, detail: detail === title ? undefined : detail, errors };
}

/** A finding with its verdict filled in, after the host's rules have had their say. */
export function weigh(found: Finding, { context }: Scope): Finding {
  const finding = { ...found, ...wordsOf(found), code: codeOf(found) };
  const answer = finding.settled
    ? undefined
    : askRules(context, { status: finding.status, code: finding.code, body: finding.body });
  if (!answer) return Object.assign(finding, classify(finding));
  // A new kind brings its own defaults, so the old kind's must go.
  const overruled = answer.kind
    ? { recovery: undefined, duration: undefined, retryable: undefined }
    : undefined;
  const ruled = merge(readStated(answer), {
    ...finding,
    ...overruled,
    form: undefined,
    errors: answer.errors ? undefined : finding.errors,
  });
  return {
    ...ruled,
    ...classify(ruled),
    form: finding.form,
    extensions: { ...finding.extensions, ...ruled.extensions },
  };
}

const followsAnother = (cause: Finding): boolean => cause.status === 424 || isConsequence(cause.codes);

/** A failure that waiting cannot mend matters most, and one that only follows from another least. */
function weightOf(cause: Finding): number {
  if (followsAnother(cause)) return 0;
  return cause.duration === "permanent" ? 3 : cause.duration === "unknown" ? 2 : 1;
}

/** Several weighed failures as one: the root cause, the longest wait, and the least certain outcome. */
export function combine(causes: Finding[]): Finding {
  const root = causes.reduce((best, cause) => (weightOf(cause) > weightOf(best) ? cause : best));
  const unsure = causes.some(
    (cause) => cause.outcome !== "not_started" && cause !== root && !followsAnother(cause),
  );
  return {
    ...root,
    delay: longest(causes.map((cause) => cause.delay)),
    outcome: unsure ? "unknown" : root.outcome,
  };
}

/** The step for a row or field that failed. */
export function failedStep(cause: Finding, label: string | undefined, { context }: Scope): Step {
  if (followsAnother(cause)) return { label, status: "not_started" };
  const { detail, title, errors, code, status, outcome } = cause;
  return {
    label,
    status: outcome === "not_started" || effectOf(context) === "read" ? "failed" : "unknown",
    detail: detail ?? title ?? errors?.[0]?.detail ?? code ?? (status ? `HTTP ${status}` : undefined),
  };
}
