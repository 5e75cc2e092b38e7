"use client";

import { Fragment, forwardRef, type ReactElement, type ReactNode } from "react";
import { nextActions } from "../../problem/nextActions.js";
import { isUnconfirmed } from "../../problem/outcome.js";
import type { Action } from "../../problem/problem.js";
import { actionAdvice, actionLabel } from "../../problem/text/actionWording.js";
import { sends } from "../card/actions.js";
import { type Card, useCard } from "../card/context.js";
import { reportOf } from "../report.js";
import { type ButtonProps, controlProps } from "./controlProps.js";
import type { PartProps } from "./definePart.js";
import { checkedUrl, Link } from "./Link.js";
import { StatusQuestion } from "./StatusQuestion.js";

type RenderButton = (props: ButtonProps) => ReactElement;

export interface ProblemActionsProps extends PartProps<"div"> {
  /** Swaps each button for your own. Spread the props onto it. */
  render?: RenderButton;
}

const plainButton: RenderButton = (props) => <button {...props} />;

const isAdvice = ({ has }: Card, { kind, href }: Action): boolean =>
  kind !== "escalate" && kind !== "check_status" && !has(kind) && !checkedUrl(href);

function choiceButtons(card: Card, action: Action, button: RenderButton): ReactElement {
  return (
    <div data-part="choices" data-action="choose">
      {card.problem.choices?.map(({ value, label }) => (
        <Fragment key={value}>
          {button({
            ...controlProps(card, `choose ${value}`, () => card.controls.act({ ...action, choice: value })),
            children: label ?? value,
          })}
        </Fragment>
      ))}
    </div>
  );
}

/** A handler makes a button and a link makes a link. Without either the card asks, copies or advises. */
function actionElement(card: Card, action: Action, primary: boolean, button: RenderButton): ReactElement {
  const { problem, waiting, has, controls, t } = card;
  const { kind, href } = action;
  const marks = { "data-action": kind, "data-primary": primary ? "" : undefined } as const;
  const label = actionLabel(kind, problem, t);
  const url = checkedUrl(href);

  if (has(kind)) {
    if (kind === "choose" && problem.choices) return choiceButtons(card, action, button);
    const held = sends(kind) && !!problem.retryAt && waiting !== false;
    const children = kind === "escalate" ? t("action.contact") : label;
    return button({ ...marks, ...controlProps(card, kind, () => controls.act(action), held), children });
  }
  if (url) {
    return (
      <Link {...marks} url={url} href={href}>
        {kind === "escalate" ? t("action.contact") : label}
      </Link>
    );
  }
  if (kind === "check_status") return <StatusQuestion isAction button={button} />;
  if (kind !== "escalate") return <p data-action={kind}>{actionAdvice(kind, problem, t)}</p>;
  const copy = () => controls.copy(reportOf(problem, t));
  return button({ ...marks, ...controlProps(card, kind, copy), children: label });
}

function offeredActions(card: Card, button: RenderButton): ReactNode {
  const { problem, autoRetry, checked, has, controls, t } = card;
  if (autoRetry) {
    // Stop must work while the handler that started these attempts is still busy.
    const stop = button({
      type: "button",
      "data-action": "stop",
      onClick: controls.stop,
      children: t("auto.stop"),
    });
    return (
      <>
        {stop}
        {actionElement({ ...card, activity: {}, isLocked: false }, { kind: "escalate" }, false, button)}
      </>
    );
  }

  const actions = nextActions(problem);
  const [lead] = actions as [Action];
  const usable = actions.filter((action) => !isAdvice(card, action));
  // We do not know which answer to our own question is right, so none stands out.
  const isQuestion = lead.kind === "repeat" || problem.notSent?.reason === "changed";
  const primary = isQuestion ? undefined : usable.length === 1 ? usable[0] : lead;
  const asksToo = lead.kind === "check_status" && (has("check_status") ? checked : checkedUrl(lead.href));
  return (
    <>
      {isAdvice(card, lead) && <p data-part="caption">{t("advice.heading")}</p>}
      {actions.map((action) => (
        <Fragment key={action.kind}>{actionElement(card, action, action === primary, button)}</Fragment>
      ))}
      {asksToo && <StatusQuestion isAction={false} button={button} />}
    </>
  );
}

function noteOf({ problem, state, checked, activity: { note }, t }: Card): ReactNode {
  const inconclusive = checked && isUnconfirmed(problem) && t("note.unconfirmed");
  const text = state === "blocked" ? t("note.blocked") : (note?.text ?? inconclusive);
  return (
    text && (
      <p data-part="note" data-failed={note?.failed ? "" : undefined}>
        {text}
        {note?.copyByHand && <samp>{note.copyByHand}</samp>}
      </p>
    )
  );
}

/** The two or three safe next actions, and how the last one went. Renders a `<div>`. */
export const ProblemActions = forwardRef<HTMLDivElement, ProblemActionsProps>(function ProblemActions(
  { render = plainButton, ...native },
  ref,
) {
  const card = useCard();
  if (card.folded || card.readOnly) return null;
  return (
    <div data-part="actions" {...native} ref={ref}>
      {offeredActions(card, render)}
      {noteOf(card)}
    </div>
  );
});
