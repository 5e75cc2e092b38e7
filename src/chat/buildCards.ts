import type { ActionHandler, ProblemHandlers } from "../problem/handlers.js";
import { POSSIBLE_REPEAT } from "../problem/kinds.js";
import { isUnconfirmed } from "../problem/outcome.js";
import type { Problem } from "../problem/problem.js";
import type { Call } from "../recovery/history/calls.js";
import type { History } from "../recovery/history/foldHistory.js";
import type { CardState } from "../ui/card/context.js";
import type { Translator } from "../ui/text/translator.js";
import { cardStates } from "./cardStates.js";
import { choiceHandlers, type SendChoice } from "./choiceHandlers.js";
import { afterWork, completedWork, nameOf } from "./completedWork.js";

/** Spread these onto `ProblemView`, `ProblemCard` or `ProblemRoot`. */
export interface ChatCard {
  problem: Problem;
  handlers: ProblemHandlers;
  state: CardState;
  announce: boolean;
  statusChecked?: boolean;
}

export interface CardSetting {
  streaming: boolean;
  /** Whether a reply has streamed since the chat was opened. Until then every card is history. */
  live: boolean;
  send: SendChoice;
  t: Translator;
}

/** Calls made before this one, or beside it, in the same task. */
const cameFirst = (other: Call, call: Call): boolean =>
  other.task === call.task &&
  other.intent?.id !== call.intent?.id &&
  (other.message < call.message || (other.message === call.message && other.step <= call.step));

/** The guard's own question has one answer, which the server cannot word in the person's language. */
function inWords(problem: Problem, t: Translator): Problem {
  return problem.code === POSSIBLE_REPEAT
    ? { ...problem, choices: [{ value: "run", label: t("chat.runAnyway") }] }
    : problem;
}

/** The card of each failed call. A card is built when it is first asked for. */
export function buildCards(
  history: History,
  { streaming, live, send, t }: CardSetting,
): Map<Call, () => ChatCard> {
  const cards = new Map<Call, () => ChatCard>();
  for (const [call, state] of cardStates(history)) {
    let card: ChatCard | undefined;
    cards.set(call, () => {
      if (card) return card;
      const earlier = state === "open" ? history.calls.filter((other) => cameFirst(other, call)) : [];
      const work = completedWork(earlier, t);
      card = {
        problem: afterWork(inWords(call.problem as Problem, t), work, nameOf(call)),
        handlers: choiceHandlers(call, work.length, send, t),
        state: state === "open" && streaming ? "blocked" : state,
        announce: live && call.task === history.task,
        statusChecked: call.checked,
      };
      return card;
    });
  }
  return cards;
}

/** The card for a failure of the chat itself. */
export function buildChatCard(
  problem: Problem,
  history: History,
  { live, t }: CardSetting,
  carryOn: ActionHandler,
): ChatCard {
  const calls = history.calls.filter(({ task }) => task === history.task);
  // Carrying on could repeat a write that is in doubt, so that write's own card comes first.
  const blocked = calls.some((call) => call.problem && isUnconfirmed(call.problem));
  return {
    problem: afterWork(problem, completedWork(calls, t), t("chat.reply")),
    handlers: { retry: carryOn, resume: carryOn },
    state: blocked ? "past" : "open",
    announce: live,
  };
}
