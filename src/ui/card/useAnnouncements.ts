"use client";

import { useEffect, useRef } from "react";
import { timeToWait } from "../../problem/outcome.js";
import { operationOf } from "../../problem/text/names.js";
import { asSentence, badgeOf, limitOf, reasonOf, remarksOf, waitKeyOf } from "../../problem/text/wording.js";
import { announce } from "./announcer.js";
import type { Card } from "./context.js";
import { headingOf } from "./heading.js";

function describe(card: Card): string {
  const { problem, t, folded } = card;
  const seconds = Math.ceil(timeToWait(problem, Date.now()) / 1000);
  const waitKey = seconds > 0 && waitKeyOf(problem);
  const limit = waitKey ? t(waitKey, { when: t.relative(seconds) }) : limitOf(problem, t);
  const rest = folded ? [] : [reasonOf(problem), remarksOf(problem, t), badgeOf(problem, t), limit];
  return [operationOf(problem), headingOf(card), ...rest]
    .flatMap((text) => (text ? asSentence(text) : []))
    .join(" ");
}

/** Announces a new problem once, and the end of its wait once. A server-rendered card is not news. */
export function useAnnouncements(card: Card, enabled: boolean): void {
  const { problem, state, waiting, autoRetry, t } = card;
  // Automatic attempts at the same thing are one piece of news.
  const attempt = autoRetry ? 0 : problem.attempts;
  const news = [
    state === "resolved",
    problem.kind,
    problem.outcome,
    problem.settled,
    problem.detail,
    attempt,
  ].join();
  const known = useRef(waiting === undefined ? news : undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only news is announced, not each change to the card
  useEffect(() => {
    if (news === known.current) return;
    known.current = undefined;
    if (enabled && state !== "past") return announce(() => describe(card));
  }, [news]);

  const wasWaiting = useRef(false);
  const counting = !!problem.retryAt && !autoRetry && !card.folded;
  useEffect(() => {
    if (wasWaiting.current && !waiting && counting && enabled) announce(() => t("wait.over"));
    wasWaiting.current = !!waiting && counting;
  }, [waiting, counting, enabled, t]);
}
