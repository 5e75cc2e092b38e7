"use client";

import { createContext, useContext } from "react";
import type { ProblemHandlers } from "../../problem/handlers.js";
import type { Problem } from "../../problem/problem.js";
import type { Translator } from "../../problem/text/translator.js";
import type { Activity, Controls } from "./useControls.js";

/**
 * - `open`: the person can act.
 * - `blocked`: not yet, because a reply is still arriving.
 * - `past`: the conversation moved on, so the card folds and offers nothing.
 * - `resolved`: it was dealt with.
 */
export type CardState = "open" | "blocked" | "past" | "resolved";

/** Amber where waiting helps, red where it does not, violet for a question, and grey once folded. */
export type CardTone = "temporary" | "blocked" | "unconfirmed" | "neutral";

/** What the root shares with its parts. */
export interface Card {
  problem: Problem;
  state: CardState;
  folded: boolean;
  readOnly: boolean;
  tone: CardTone;
  /** Something is under way that could change what is safe. */
  isLocked: boolean;
  /** A status check has settled nothing. */
  checked: boolean;
  /** Whether `retryAt` is ahead, or `undefined` until the browser's clock is known. */
  waiting: boolean | undefined;
  /** Set only while someone is really making the next attempt. */
  autoRetry: Problem["autoRetry"];
  has: (handler: keyof ProblemHandlers) => boolean;
  activity: Activity;
  controls: Controls;
  titleId: string;
  headingLevel: number;
  t: Translator;
}

export const CardContext = createContext<Card | undefined>(undefined);

export function useCard(): Card {
  const card = useContext(CardContext);
  if (!card)
    throw new Error("problem-ui: use the parts of a card, and useProblemCard(), inside <ProblemRoot>.");
  return card;
}
