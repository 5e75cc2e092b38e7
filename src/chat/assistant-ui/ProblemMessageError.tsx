"use client";

import { useAuiState } from "@assistant-ui/react";
import type { ReactElement } from "react";
import { ProblemView } from "../../ui/ProblemView.js";
import { useThreadCards } from "./ThreadProblems.js";

/** The card for a reply that failed. Keep it out of `ErrorPrimitive.Root`, which would read out its countdown. */
export function ProblemMessageError(): ReactElement | null {
  const { chat } = useThreadCards();
  const isLast = useAuiState(({ message }) => message.isLast);
  return chat && isLast ? <ProblemView {...chat} /> : null;
}
