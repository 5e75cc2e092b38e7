"use client";

import { Fragment, forwardRef, type ReactElement, type ReactNode } from "react";
import { nextActions } from "../../problem/nextActions.js";
import { isUnconfirmed } from "../../problem/outcome.js";
import type { Action } from "../../problem/problem.js";
import { actionAdvice } from "../../problem/text/actionWording.js";
import { type Card, useCard } from "../card/context.js";
import { asksPerson, handledLabel, isHeld } from "../card/offers.js";
import type { Note } from "../card/useControls.js";
import { reportText } from "../report.js";
import { type ButtonProps, controlProps } from "./controlProps.js";
import type { PartProps } from "./definePart.js";
import { checkedUrl, Link } from "./Link.js";
import { NoteText } from "./NoteText.js";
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
  const { problem, has, controls, t } = card;
  const { kind, href } = action;
  const marks = { "data-action": kind, "data-primary": primary ? "" : undefined } as const;
  const url = checkedUrl(href);

  if (has(kind)) {
    if (kind === "choose" && problem.choices) return choiceButtons(card, action, button);
    const control = controlProps(card, kind, () => controls.act(action), isHeld(card, kind));
    return button({ ...marks, ...control, children: handledLabel(card, kind) });
  }
  if (url) {
    return (
      <Link {...marks} url={url} href={href}>
        {handledLabel(card, kind)}
      </Link>
    );
  }
  if (kind === "check_status") return <StatusQuestion isAction button={button} />;
  if (kind !== "escalate") return <p data-action={kind}>{actionAdvice(kind, problem, t)}</p>;
  const copy = () => controls.copy(reportText(problem, t));
  return button({ ...marks, ...controlProps(card, kind, copy), children: t("action.escalate") });
}

function offeredActions(card: Card, button: RenderButton): ReactNode {
  const { problem, autoRetry, has, controls, t } = card;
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
  // We do not know which answer to our own question is right, so none stands out.
  const isQuestion = lead.kind === "repeat" || problem.notSent?.reason === "changed";
  // Nor does anything on a tool's own answer, which the agent deals with.
  const primary = isQuestion || problem.selfAnswered ? undefined : lead;
  // With no handler and no link, the question is the action itself.
  const asksToo = asksPerson(card) && (has(lead.kind) || checkedUrl(lead.href));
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

function pickNote({ problem, state, checked, activity: { note }, t }: Card): Note | undefined {
  if (state === "blocked") return { text: t("note.blocked") };
  if (note && !note.beside) return note;
  return checked && isUnconfirmed(problem) ? { text: t("note.unconfirmed") } : undefined;
}

/** The two or three safe next actions, and how the last one went. Renders a `<div>`. */
export const ProblemActions = forwardRef<HTMLDivElement, ProblemActionsProps>(function ProblemActions(
  { render = plainButton, ...native },
  ref,
) {
  const card = useCard();
  if (card.folded || card.readOnly) return null;
  const note = pickNote(card);
  return (
    <div data-part="actions" {...native} ref={ref}>
      {offeredActions(card, render)}
      {note && <NoteText {...note} />}
    </div>
  );
});
