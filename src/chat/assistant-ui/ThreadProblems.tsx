"use client";

import { createContext, type ReactElement, type ReactNode, useContext } from "react";
import { fullReader } from "../../read/reader.js";
import type { CardOptions, Cards } from "../createCards.js";
import { useCards } from "../useCards.js";
import { useThreadConversation } from "./useThreadConversation.js";

export interface ThreadProblemsProps extends CardOptions {
  children?: ReactNode;
}

const CardsContext = createContext<Cards | undefined>(undefined);

/** Reads the thread once for all of its cards. Put it inside `AssistantRuntimeProvider`. */
export function ThreadProblems({ children, ...options }: ThreadProblemsProps): ReactElement {
  const cards = useCards(useThreadConversation(), { ...options, reader: fullReader });
  return <CardsContext.Provider value={cards}>{children}</CardsContext.Provider>;
}

export function useThreadCards(): Cards {
  const cards = useContext(CardsContext);
  if (!cards) throw new Error("problem-ui: put the thread inside <ThreadProblems>.");
  return cards;
}
