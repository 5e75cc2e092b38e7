import type { ProblemHandlers, TakenAction } from "../problem/handlers.js";
import type { Problem } from "../problem/problem.js";
import type { Settlement } from "../problem/settle.js";
import type { Call } from "../recovery/history/calls.js";
import type { CardChoice } from "../recovery/history/protocol.js";
import { wouldRepeatWork } from "../recovery/intent.js";
import { actionLabel } from "../ui/text/actionWording.js";
import type { Translator } from "../ui/text/translator.js";
import { nameOf } from "./completedWork.js";

/** Sends the person's choice as a short message whose metadata says exactly what it unlocks. */
export type SendChoice = (text: string, choice: CardChoice) => void;

/** Handlers that turn each action on a call's card into a message. `offset` is the index of its first step. */
export function choiceHandlers(call: Call, offset: number, send: SendChoice, t: Translator): ProblemHandlers {
  const { id: toolCallId, messageId, intent, facts, guarded, problem } = call;
  const say = (name: string, text: string, choice: CardChoice) =>
    send(t("chat.about", { name, text }), { toolCallId, messageId, ...choice });

  function act(shown: Problem, { kind, choice }: TakenAction): void {
    const picked = shown.choices?.find(({ value }) => value === choice);
    const text = picked ? (picked.label ?? picked.value) : actionLabel(kind, shown, t);
    say(nameOf(call), text, { action: kind, ...(picked && { choice }) });
  }

  function settle(_shown: Problem, event: Settlement): void {
    if (event.status === "unknown") return;
    if (event.status === "fixed" || event.status === "skipped") {
      const text = t(event.status === "fixed" ? "action.fixed" : "action.skip");
      say(nameOf(call), text, { action: "settle", settlement: event });
      return;
    }
    const index = event.step === undefined ? -1 : event.step - offset;
    const step = problem?.steps?.[index];
    const id = event.status === "completed" && event.id ? ` (${event.id})` : "";
    const settlement = { ...event, step: step && index };
    say(step?.label ?? nameOf(call), t(`ask.${event.status}`) + id, { action: "settle", settlement });
  }

  // The guard would refuse a resume that it cannot keep from repeating work.
  const canResume = !guarded || facts.narrowable || !intent || !wouldRepeatWork(intent);
  return {
    retry: act,
    skip: act,
    edit_input: act,
    do_prerequisite: act,
    settle,
    ...(canResume && { resume: act }),
    ...(problem?.choices && { choose: act }),
    ...(facts.checkable && { check_status: act }),
  };
}
