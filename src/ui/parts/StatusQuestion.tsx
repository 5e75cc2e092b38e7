"use client";

import { type KeyboardEvent, type ReactElement, useRef } from "react";
import { isUnconfirmed } from "../../problem/outcome.js";
import { questionText, stepInQuestion } from "../../problem/text/stepWording.js";
import { useCard } from "../card/context.js";
import { type ButtonProps, controlProps } from "./controlProps.js";

interface StatusQuestionProps {
  /** Whether the question is the `check_status` action itself, or follows a check that found nothing. */
  isAction: boolean;
  button: (props: ButtonProps) => ReactElement;
}

/** Asks the person whether a write went through, or which ID it got. */
export function StatusQuestion({ isAction, button }: StatusQuestionProps): ReactElement {
  const card = useCard();
  const { problem, controls, t } = card;
  const idField = useRef<HTMLInputElement>(null);

  const { steps = [], moreSteps } = problem;
  const asksOnlyId = !isUnconfirmed(problem);
  const step = stepInQuestion(problem);
  // The steps that are left may need the ID of what this one created.
  const needsId =
    step !== undefined &&
    (moreSteps || steps.some(({ status }, index) => index !== step && status !== "completed"));

  function confirm(): void {
    const id = idField.current?.value.trim();
    if (id || !asksOnlyId) controls.answer({ status: "completed", step, ...(id && { id }) });
    else idField.current?.focus();
  }
  function confirmOnEnter(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    // The card may be inside the very form that would send the write again.
    event.preventDefault();
    if (event.currentTarget.value.trim() && !card.isLocked) confirm();
  }
  const answer = (control: string, children: string, run: () => void) =>
    button({ ...controlProps(card, control, run), children });

  return (
    <fieldset data-part="question" data-action={isAction ? "check_status" : undefined}>
      <legend>{questionText(problem, t)}</legend>
      {needsId && (
        <label>
          {t("ask.id")}{" "}
          <input key={step} ref={idField} autoComplete="off" spellCheck={false} onKeyDown={confirmOnEnter} />
        </label>
      )}
      {answer("completed", t(asksOnlyId ? "ask.useId" : "ask.completed"), confirm)}
      {asksOnlyId ? (
        answer("none", t("ask.noId"), () => controls.answer({ status: "completed", step, id: "" }))
      ) : (
        <>
          {answer("not_started", t("ask.not_started"), () =>
            controls.answer({ status: "not_started", step }),
          )}
          {answer("unknown", t("ask.unknown"), () => controls.answer({ status: "unknown" }))}
          <button
            data-part="link"
            {...controlProps(card, "skipped", () => controls.answer({ status: "skipped" }))}
          >
            {t("action.leave")}
          </button>
        </>
      )}
    </fieldset>
  );
}
