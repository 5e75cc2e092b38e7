import { hasClassName } from "../../problem/redact.js";
import type { ReadContext, RuleInput } from "../context.js";
import { type Finding, merge } from "../finding.js";
import { readStated } from "../members.js";
import type { Scope } from "../scope.js";
import { attempt, type Fields, isRecord } from "../values.js";
import { TYPE_URI } from "../vocabulary.js";
import { classify } from "./classify.js";
import { findDecisiveKind, isKnownCode } from "./codes.js";
import { chooseWords, withReasons } from "./words.js";

/** The code to show: the one that decided, or else a word before a number. A type's URI is no code. */
function chooseCode(codes: string[] = []): string | undefined {
  const shown = codes.filter((code) => !TYPE_URI.test(code) && (!hasClassName(code) || isKnownCode(code)));
  const kind = findDecisiveKind(shown);
  const isBest = (code: string) => (kind ? findDecisiveKind([code]) === kind : /[a-z]/i.test(code));
  return shown.find(isBest) ?? shown[0];
}

/** The answer of the first host rule that knows this input. A rule that throws does not know it. */
export function askRules(context: ReadContext | undefined, input: RuleInput): Fields | "success" | undefined {
  if (!context?.rules) return;
  for (const rule of context.rules) {
    const answer = attempt(() => rule(input));
    if (answer === "success" || isRecord(answer)) return answer;
  }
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

function withWords(found: Finding, scope: Scope): Finding {
  const finding = withReasons(found, scope);
  chooseWords(finding);
  finding.code ??= chooseCode(finding.codes);
  return finding;
}

/** Fills in a finding's words, code and verdict, after the host's rules have had their say. */
export function weigh(found: Finding, scope: Scope): Finding {
  let finding = found.form === "problem" ? found : withWords(found, scope);
  const { status, code, body, settled, steps } = finding;
  const ruling = settled ? undefined : askRules(scope.context, { status, code, body });
  // A batch has the code of its worst row, so a ruling on that code does not clear the other rows.
  if (ruling === "success" || finding.isSuccess) {
    finding.isSuccess = (steps ?? []).every((step) => step.status === "completed") || undefined;
  }
  if (ruling && ruling !== "success") finding = obey(readStated(ruling), finding);
  classify(finding);
  return finding;
}
