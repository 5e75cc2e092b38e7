"use client";

import { useAuiState } from "@assistant-ui/react";
import type { ReactElement } from "react";
import { ProblemView } from "../../ui/ProblemView.js";
import { useThreadCards } from "./ThreadProblems.js";

/**
 * The card for a reply that failed, and those for work whose call has left the thread. Keep it out of
 * `ErrorPrimitive.Root`, which would read out their countdowns.
 */
export function ProblemMessageError(): ReactElement {
  const { chat, history, cardFor } = useThreadCards();
  const isLast = useAuiState(({ message }) => message.isLast);
  const messageId = useAuiState(({ message }) => message.id);
  const orphans = history.calls.filter((call) => call.orphan && call.messageId === messageId);
  return (
    <>
      {orphans.map((orphan) => {
        const card = cardFor(orphan);
        return card && <ProblemView key={orphan.part} {...card} />;
      })}
      {chat && isLast && <ProblemView {...chat} />}
    </>
  );
}
