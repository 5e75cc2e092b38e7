import { timeToWait } from "../outcome.js";
import type { Problem } from "../problem.js";
import { type DescribeField, fieldLabel, rejectedFields } from "./fieldWording.js";
import { creationsText, progressText } from "./stepWording.js";
import type { Translator } from "./translator.js";
import { pickWaitKey, whenText } from "./waitWording.js";
import { asSentence, joinSentences, limitText, missingScopes, reasonText, remarksText } from "./wording.js";

// A card's lists and countdown as sentences, for wherever there is no card to look at.

const NAMED_FIELDS = 3;

/** Those texts that there are, one sentence after another. */
export const sentences = (texts: (string | false | undefined)[]): string =>
  joinSentences(texts.map((text) => text && asSentence(text)));

/** "2 of 4 steps done · created cus_1 and inv_2" */
export const plainWork = (problem: Problem, t: Translator): string =>
  [progressText(problem, t), creationsText(problem, t)].filter(Boolean).join(" · ");

export function plainDetail(problem: Problem, t: Translator, describeField?: DescribeField): string {
  const scopes = missingScopes(problem);
  const fields = rejectedFields(problem, t)
    .slice(0, NAMED_FIELDS)
    .map(([pointer, messages]) => {
      const text = sentences(messages);
      return pointer ? t("chat.about", { name: fieldLabel(pointer, describeField), text }) : text;
    });
  return sentences([
    reasonText(problem),
    ...fields,
    remarksText(problem, t),
    scopes.length > 0 && `${t("needs.scopes")} ${t.few(scopes)}`,
    plainWork(problem, t),
  ]);
}

export function plainLimit(problem: Problem, t: Translator, isFixedTime?: boolean): string {
  const { retryAt, selfAnswered } = problem;
  if (selfAnswered) return "";
  const waitKey = timeToWait(problem, Date.now()) > 0 && pickWaitKey(problem);
  return retryAt && waitKey
    ? t(waitKey, { when: whenText(retryAt, t, isFixedTime) })
    : limitText(problem, t, !!retryAt);
}
