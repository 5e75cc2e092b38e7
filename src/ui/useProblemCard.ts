"use client";

import { nextActions } from "../problem/nextActions.js";
import type { ActionKind, Problem } from "../problem/problem.js";
import type { ProblemText } from "../problem/problemText.js";
import { plainDetail, plainLimit, plainWork, sentences } from "../problem/text/plainText.js";
import { type Card, type CardState, type CardTone, useCard } from "./card/context.js";
import { headingText } from "./card/heading.js";
import { handledLabel, isHeld, isOccupied, offersActions } from "./card/offers.js";
import { useSettings } from "./ProblemProvider.js";

/** A safe next action that has a handler. */
export interface CardAction {
  kind: ActionKind;
  label: string;
  /** It must wait, for `retryAt` or for something that is under way. */
  disabled: boolean;
  /** Runs the handler as the card's own button would. It does nothing unless that is safe at that moment. */
  run(): void;
}

/** A card as it is now, after whatever the person has answered or tried. */
export interface ProblemCardState extends ProblemText {
  problem: Problem;
  state: CardState;
  tone: CardTone;
  /** `retryAt` is still ahead. */
  isWaiting: boolean;
  /** A handler is running. */
  isBusy: boolean;
  /** Best first. A choice gives one for each option. */
  actions: CardAction[];
}

function listActions(card: Card): CardAction[] {
  const { problem, has, controls } = card;
  const handled = offersActions(card) ? nextActions(problem).filter(({ kind }) => has(kind)) : [];
  return handled.flatMap((action): CardAction | CardAction[] => {
    const { kind } = action;
    const disabled = isOccupied(card) || isHeld(card, kind);
    if (kind !== "choose" || !problem.choices) {
      return { kind, label: handledLabel(card, kind), disabled, run: () => controls.act(action) };
    }
    return problem.choices.map(({ value, label = value }) => ({
      kind,
      label,
      disabled,
      run: () => controls.act({ ...action, choice: value }),
    }));
  });
}

/** The state of the nearest `ProblemRoot`, for a part of your own. */
export function useProblemCard(): ProblemCardState {
  const card = useCard();
  const { describeField } = useSettings();
  const { problem, state, tone, folded, waiting, activity, t } = card;
  // The server's clock is not the browser's, and a part that does not tick needs a fixed time.
  const isTimeKnown = !problem.retryAt || waiting !== undefined;
  return {
    problem,
    state,
    tone,
    title: headingText(card),
    detail: folded ? sentences([plainWork(problem, t)]) : plainDetail(problem, t, describeField),
    limit: folded || !isTimeKnown ? "" : plainLimit(problem, t, true),
    isWaiting: !!waiting,
    isBusy: activity.busy !== undefined,
    actions: listActions(card),
  };
}
