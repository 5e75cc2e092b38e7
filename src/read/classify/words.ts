import type { FieldError } from "../../problem/problem.js";
import { isUseful } from "../clean/isUseful.js";
import { type Finding, merge, withoutText } from "../finding.js";
import type { Scope } from "../scope.js";
import { says } from "../typography.js";
import { isCrash } from "./codes.js";
import { findReasons } from "./findReasons.js";

/** Says that something is wrong with the input, but not what. */
const VAGUE =
  /^(?:(?:invalid|bad) (?:argument|request|input|param\w*|data)\S{0,4}|(?:a )?validation (?:failed|errors?|exception)(?: occurred)?\.?)$/i;

/** The server caught an exception, and its words are that exception's. */
const hasCrashed = ({ form, status, codes }: Finding): boolean => !form && (status === 500 || isCrash(codes));

const isTelling = (text?: string): boolean => !!text && isUseful(text) && !says(VAGUE, text);

/** Where the known members do not say why a call failed, adds what the others do. */
export function withReasons(finding: Finding, scope: Scope): Finding {
  const { envelope, status, title, detail, errors = [] } = finding;
  const isTold = isTelling(detail) || isTelling(title) || errors.some((error) => isTelling(error.detail));
  if (isTold || !envelope || status === 500 || hasCrashed(finding)) return finding;

  const reasons = findReasons(envelope).map((reason) => {
    // It may be a whole reply of its own, as a gateway passes on.
    const found = withReasons(scope.forRow().under(status).read(reason), scope);
    return found.form === "problem" ? {} : merge({ errors: [{ detail: found.detail }] }, withoutText(found));
  });
  return merge(finding, ...reasons);
}

/** Envelopes often repeat their errors, once as a list and once inside the message. */
const unique = (errors: FieldError[]): FieldError[] => [
  ...new Map(errors.map((error) => [`${error.pointer} ${error.detail}`, error])).values(),
];

/** Keeps the words that were written for the caller, and leads with a message that names no field. */
export function chooseWords(finding: Finding): void {
  const { codes, errors } = finding;
  const crashed = hasCrashed(finding);
  const keep = (text?: string) =>
    text && !crashed && isUseful(text) && !codes?.includes(text) ? text : undefined;
  const title = keep(finding.title);
  const detail =
    keep(finding.detail) ?? errors?.find((error) => !error.pointer && keep(error.detail))?.detail;
  const addsToDetail = (error: FieldError) =>
    error.pointer || (keep(error.detail) && error.detail !== detail);

  finding.title = title;
  finding.detail = detail === title ? undefined : detail;
  finding.errors &&= unique(finding.errors.filter(addsToDetail));
  finding.envelope = undefined;
}
