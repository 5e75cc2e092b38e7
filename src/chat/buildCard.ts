import type { ChatCall, History } from "../conversation/history.js";
import type { ProblemHandlers } from "../problem/handlers.js";
import type { Problem } from "../problem/problem.js";
import type { Translator } from "../problem/text/translator.js";
import type { CardState } from "../ui/card/context.js";
import type { Standing } from "./cardStates.js";
import { choiceHandlers, type SendChoice } from "./choiceHandlers.js";
import { afterWork, callLabel, completedWork } from "./completedWork.js";

/** Spread these onto `ProblemView`, `ProblemCard` or `ProblemRoot`. */
export interface ChatCard {
  problem: Problem;
  handlers: ProblemHandlers;
  state: CardState;
  announce: boolean;
  statusChecked?: boolean;
  readOnly?: boolean;
}

export interface CardSetting {
  history: History;
  streaming: boolean;
  /** Whether a reply has streamed since the chat was opened. Until then every card is history. */
  live: boolean;
  readOnly?: boolean;
  send: SendChoice;
  t: Translator;
}

/** Other tools' calls that were made before this one, or beside it, in the same task. */
const ledUpTo = (other: ChatCall, call: ChatCall): boolean =>
  other.task === call.task &&
  other.tool !== call.tool &&
  (other.message < call.message || (other.message === call.message && other.step <= call.step));

export function buildCard(call: ChatCall, standing: Standing, setting: CardSetting): ChatCard {
  const { history, streaming, live, readOnly, t } = setting;
  const { problem, state, intent, isUnheard } = standing;
  const listsWork = state === "open" && call.tool && !problem.notSent && !problem.selfAnswered;
  const work = listsWork
    ? completedWork(
        history.calls.filter((other) => ledUpTo(other, call)),
        history,
        t,
      )
    : [];
  const named = call.tool ? problem : { ...problem, operation: callLabel(call, t) };
  return {
    problem: afterWork(named, work, callLabel(call, t)),
    handlers: intent && !readOnly ? choiceHandlers(call, { ...standing, intent }, work.length, setting) : {},
    state: state === "open" && streaming ? "blocked" : state,
    announce: live && call.task === history.task,
    statusChecked: !isUnheard && intent?.choice === "check_status",
    readOnly,
  };
}
