import { isClosed } from "./outcome.js";
import type { Problem } from "./problem.js";
import { showable } from "./showable.js";
import type { DescribeField } from "./text/fieldWording.js";
import { type Language, translatorFor } from "./text/language.js";
import { plainDetail, plainLimit, plainWork, sentences } from "./text/plainText.js";
import { endingText, titleText } from "./text/wording.js";

/** What a card says, as plain text. `detail` and `limit` are empty when there is nothing to say. */
export interface ProblemText {
  title: string;
  /** Why it failed, and what became of the work. */
  detail: string;
  /** Whether waiting helps, and for how long. */
  limit: string;
}

/** The same options as `ProblemProvider` takes. */
export interface ProblemTextOptions extends Language {
  describeField?: DescribeField;
}

/** The card's words for a toast, a log or an `aria` label. Pass what you caught through a reader first. */
export function problemText(given: Problem, options: ProblemTextOptions = {}): ProblemText {
  const problem = showable(given);
  const t = translatorFor(options);
  if (isClosed(problem))
    return { title: endingText(problem, t), detail: sentences([plainWork(problem, t)]), limit: "" };
  return {
    title: titleText(problem, t),
    detail: plainDetail(problem, t, options.describeField),
    limit: plainLimit(problem, t),
  };
}
