"use client";

import { type ReactElement, useRef } from "react";
import { useCard } from "../card/context.js";
import { type ButtonProps, controlProps } from "./controlProps.js";

/** With more unknown steps than this, one question covers them all. */
const ASKED_ONE_BY_ONE = 8;

interface StatusQuestionProps {
  /** Whether the question is the `check_status` action itself, or follows a check that found nothing. */
  isAction: boolean;
  button: (props: ButtonProps) => ReactElement;
}

/** Asks the person whether a write went through. */
export function StatusQuestion({ isAction, button }: StatusQuestionProps): ReactElement {
  const card = useCard();
  const { problem, controls, t } = card;
  const idField = useRef<HTMLInputElement>(null);

  const steps = problem.steps ?? [];
  const unknown = steps.flatMap(({ status }, index) => (status === "unknown" ? index : []));
  const step = unknown.length <= ASKED_ONE_BY_ONE ? unknown[0] : undefined;
  const name = step !== undefined && (steps[step]?.label ?? t("steps.item", { number: step + 1 }));
  // The steps that are left may need the ID of what this one created.
  const needsId = name && (problem.moreSteps || steps.some(({ status }) => status === "not_started"));

  const answer = (status: "completed" | "not_started" | "unknown") =>
    button({
      ...controlProps(card, status, () =>
        controls.answer({
          status,
          step,
          ...(idField.current?.value.trim() && { id: idField.current.value.trim() }),
        }),
      ),
      children: t(`ask.${status}`),
    });

  return (
    <fieldset data-part="question" data-action={isAction ? "check_status" : undefined}>
      <legend>{name ? t("ask.step", { name }) : t("ask.whole")}</legend>
      {needsId && (
        <label>
          {t("ask.id")} <input key={step} ref={idField} autoComplete="off" spellCheck={false} />
        </label>
      )}
      {answer("completed")}
      {answer("not_started")}
      {answer("unknown")}
    </fieldset>
  );
}
