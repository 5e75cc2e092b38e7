import type { FieldError } from "../../problem/problem.js";
import { CLASS_NAME } from "../../problem/redact.js";
import { readStated } from "../bodies/readMembers.js";
import { isUseful } from "../clean/isUseful.js";
import { type Finding, merge, type Scope } from "../finding.js";
import { classify } from "./classify.js";
import { decisiveKindOf, isCrash, isKnownCode } from "./codes.js";
import { askRules } from "./rules.js";

/** The code to show: the one that decided, or else a word before a number. A type's URI is no code. */
function codeOf(codes: string[] = []): string | undefined {
  const shown = codes.filter(
    (code) => !/^(?:https?:|urn:|tag:|\/)/.test(code) && (isKnownCode(code) || code.search(CLASS_NAME) < 0),
  );
  const kind = decisiveKindOf(shown);
  return shown.find((code) => (kind ? decisiveKindOf([code]) === kind : /[a-z]/i.test(code))) ?? shown[0];
}

/** Envelopes often repeat their errors, once as a list and once inside the message. */
const unique = (errors: FieldError[]): FieldError[] => [
  ...new Map(errors.map((error) => [`${error.pointer} ${error.detail}`, error])).values(),
];

/** Keeps the words that were written for the caller, and leads with a message that names no field. */
function wordsOf(words: Finding): Finding {
  const { form, status, codes, errors } = words;
  const crashed = !form && (status === 500 || isCrash(codes));
  const keep = (text?: string) =>
    text && !crashed && isUseful(text) && !codes?.includes(text) ? text : undefined;
  const title = keep(words.title);
  const detail = keep(words.detail) ?? errors?.find((error) => !error.pointer && keep(error.detail))?.detail;
  return {
    title,
    detail: detail === title ? undefined : detail,
    errors:
      errors &&
      unique(errors.filter((error) => error.pointer || (keep(error.detail) && error.detail !== detail))),
  };
}

function obey(answer: Finding, finding: Finding): Finding {
  const { form, extensions, errors } = finding;
  // A new kind brings its own defaults, so the old kind's must go.
  const defaults = answer.kind && { recovery: undefined, duration: undefined, retryable: undefined };
  const ruled = merge(answer, { ...finding, ...defaults, form: undefined });
  return {
    ...ruled,
    form,
    errors: answer.errors ?? errors,
    extensions: { ...extensions, ...answer.extensions },
  };
}

/** Fills in a finding's words, code and verdict, after the host's rules have had their say. */
export function weigh(found: Finding, { context }: Scope): Finding {
  if (found.form !== "problem")
    Object.assign(found, wordsOf(found), { code: found.code ?? codeOf(found.codes) });
  const { status, code, body, settled } = found;
  const answer = settled ? undefined : askRules(context, { status, code, body });
  const finding = answer ? obey(readStated(answer), found) : found;
  return Object.assign(finding, classify(finding));
}
