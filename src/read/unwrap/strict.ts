import { isKnownCode } from "../classify/codes.js";
import { showsFailure } from "../detect/signs.js";
import { type Finding, withoutText } from "../finding.js";
import { findDataStart } from "../formats/text/embeddedData.js";
import type { Scope } from "../scope.js";
import { type Fields, isError } from "../values.js";

/** Whether a failure has the marks of an API's or a validator's answer. */
export const isRecognised = (finding: Finding): boolean =>
  !!(
    finding.status ||
    finding.kind ||
    finding.likely ||
    finding.form ||
    finding.codes?.some(isKnownCode) ||
    finding.errors?.some((error) => error.pointer)
  );

/** Members in which a client's error keeps a part of the API's answer. */
const PARTS_OF_AN_ANSWER = ["headers", "$metadata", "error", "raw", "shape", "body", "data", "response"];

/** Whether a status is all that an error has of an answer. Any code can put one on a message meant for its log. */
export function hasOnlyOwnWords(error: Error & Fields, finding: Finding): boolean {
  // The flag of http-errors, which Express and Koa use.
  if (typeof error.expose === "boolean") return !error.expose;
  const hasStatus = finding.status && (error.status ?? error.statusCode ?? error.code);
  const quotesBody = findDataStart(String(error.message)) >= 0;
  if (!hasStatus || quotesBody || PARTS_OF_AN_ANSWER.some((name) => error[name])) return false;
  return !finding.codes?.length && !isRecognised({ ...finding, status: undefined });
}

/** Under `strict`, takes out the text that is not known to have been written for the caller. */
export function withholdUnvetted(finding: Finding, failure: unknown, { context }: Scope): Finding {
  if (!context.strict || (isRecognised(finding) && !finding.unvetted)) return finding;
  // A driver may throw a plain object, but a result that reports a failure was written for its caller.
  if (!isError(failure) && showsFailure(failure, context)) return finding;
  if (isError(failure) || isRecognised(finding)) return { ...withoutText(finding), errors: undefined };
  const { worded, hinted, truncated } = finding;
  return { worded, hinted, truncated };
}

/** Reads a value that was thrown or returned, as `strict` allows. */
export const readVetted = (failure: unknown, scope: Scope): Finding =>
  withholdUnvetted(scope.read(failure), failure, scope);
