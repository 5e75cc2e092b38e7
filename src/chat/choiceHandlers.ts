import type { ChatCall, History } from "../conversation/history.js";
import type { CardChoice } from "../conversation/protocol.js";
import type { ActionHandler, ProblemHandlers } from "../problem/handlers.js";
import type { Problem } from "../problem/problem.js";
import { actionLabel } from "../problem/text/actionWording.js";
import type { Translator } from "../problem/text/translator.js";
import { type Choice, handlersFor, revisionShown } from "../recovery/choose.js";
import type { Intent } from "../recovery/intent.js";
import { compact } from "../recovery/toView.js";
import type { Standing } from "./cardStates.js";
import { callLabel } from "./completedWork.js";

/** Sends the person's choice as a short message whose metadata says exactly what it is about. */
export type SendChoice = (text: string, choice: CardChoice) => void;

/** A choice as the person would have put it. */
function wordsFor({ action, settlement }: Choice, shown: Problem, t: Translator): string {
  if (action !== "settle") return actionLabel(action, shown, t);
  if (!settlement || settlement.status === "skipped") return actionLabel("skip", shown, t);
  if (settlement.status === "fixed") return t("action.fixed");
  const id = settlement.status === "completed" ? settlement.id : undefined;
  return id === "" ? t("ask.noId") : t(`ask.${settlement.status}`) + (id ? ` (${id})` : "");
}

/** Handlers that turn each action on a call's card into a message. `offset` is the index of its first step. */
export function choiceHandlers(
  call: ChatCall,
  { problem, intent, isUnheard }: Standing & { intent: Intent },
  offset: number,
  { history, send, t }: { history: History; send: SendChoice; t: Translator },
): ProblemHandlers {
  const { id: toolCallId, messageId, facts } = call;
  const isGuards = history.guarded.has(intent.id);
  const about = {
    toolCallId,
    messageId,
    ...(isGuards && { intentId: intent.id, revision: revisionShown(history.intents, intent) }),
  };
  const say = (name: string | undefined, text: string, choice: CardChoice) =>
    send(t("chat.about", { name: name ?? callLabel(call, t), text }), compact({ ...about, ...choice }));

  function choose(choice: Choice): void {
    const { settlement } = choice;
    if (settlement?.status === "unknown") return;
    const index =
      settlement && "step" in settlement && settlement.step !== undefined ? settlement.step - offset : -1;
    const step = problem.steps?.[index];
    const own =
      settlement && "step" in settlement
        ? { ...choice, settlement: compact({ ...settlement, step: step && index }) }
        : choice;
    say(step?.label, wordsFor(choice, problem, t), own);
  }
  if (isUnheard) return { check_status: () => choose({ action: "check_status" }) };

  /** These only tell the model what the person wants. */
  const relay: ActionHandler = (shown, { kind, choice }) => {
    const picked = shown.choices?.find(({ value }) => value === choice);
    say(undefined, picked ? (picked.label ?? picked.value) : actionLabel(kind, shown, t), {
      action: kind,
      choice: picked?.value,
    });
  };
  // Without the guard, only the back end can promise that going on repeats nothing.
  const resumesItself = !call.guarded && problem.actions?.some(({ kind }) => kind === "resume");
  const abilities = {
    sends: true,
    checkable: facts.checkable,
    narrowable: facts.narrowable || resumesItself,
  };
  return {
    ...handlersFor(intent, abilities, choose),
    edit_input: relay,
    do_prerequisite: relay,
    ...(problem.choices && { choose: relay }),
  };
}
