"use client";

import { useEffect, useRef } from "react";
import type { DescribeField } from "../../problem/text/fieldWording.js";
import { operationName } from "../../problem/text/names.js";
import { plainDetail, plainLimit, plainWork, sentences } from "../../problem/text/plainText.js";
import { questionText } from "../../problem/text/stepWording.js";
import { badgeText, limitText } from "../../problem/text/wording.js";
import { announce } from "./announcer.js";
import type { Card } from "./context.js";
import { headingText } from "./heading.js";
import { asksPerson } from "./offers.js";

function describe(card: Card, question: string | false, describeField?: DescribeField): string {
  const { problem, t, folded } = card;
  const limit = plainLimit(problem, t);
  const rest = folded
    ? [plainWork(problem, t)]
    : [plainDetail(problem, t, describeField), limit && badgeText(problem, t), limit, question];
  return sentences([operationName(problem), headingText(card), ...rest]);
}

/** Announces a new problem or question once, and the end of a wait once. A server-rendered card is not news. */
export function useAnnouncements(card: Card, enabled: boolean, describeField?: DescribeField): void {
  const { problem, state, waiting, autoRetry, t } = card;
  // Automatic attempts at the same thing are one piece of news.
  const attempt = autoRetry ? 0 : problem.attempts;
  const question = asksPerson(card) && questionText(problem, t);
  const news = [
    state === "resolved",
    problem.kind,
    problem.outcome,
    problem.settled,
    problem.detail,
    attempt,
    question,
  ].join();
  const known = useRef(waiting === undefined ? news : undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only news is announced, not each change to the card
  useEffect(() => {
    if (news === known.current) return;
    known.current = undefined;
    if (enabled && state !== "past") return announce(() => describe(card, question, describeField));
  }, [news]);

  const wasWaiting = useRef(false);
  const counting = !!problem.retryAt && !autoRetry && !card.folded;
  useEffect(() => {
    if (wasWaiting.current && !waiting && counting && enabled) {
      announce(() => sentences([operationName(problem), t("wait.over"), limitText(problem, t, true)]));
    }
    wasWaiting.current = !!waiting && counting;
  }, [waiting, counting, enabled, problem, t]);
}
