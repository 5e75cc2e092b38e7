"use client";

import { useEffect, useInsertionEffect, useMemo, useRef, useState } from "react";
import type { Reading } from "../conversation/readCall.js";
import { useSettings } from "../ui/ProblemProvider.js";
import { type CardOptions, type Cards, type Conversation, createCards } from "./createCards.js";
import { createHistoryReader } from "./createHistoryReader.js";
import { readChatError } from "./replyCard.js";
import { useWitness } from "./useWitness.js";

const STRIPPED =
  "problem-ui: the route did not get the choice that was made on a card, so nothing was done about it. " +
  "It travels as metadata.problem on the user message: keep that in the request body, in its schema, " +
  "and in the messages that you pass to the guard.";

/** The cards of a conversation. They keep their identity while only text is streaming. */
export function useCards(conversation: Conversation, options: CardOptions & Reading): Cards {
  const { id, messages, streaming, error } = conversation;
  const canResend = !!conversation.resend;
  const { t } = useSettings();
  const [readHistory] = useState(createHistoryReader);
  const history = readHistory(messages, streaming, options);
  const last = history.turns.at(-1);

  const [streamedIn, setStreamedIn] = useState<{ id: string | undefined }>();
  const hasStreamed = !!streamedIn && streamedIn.id === id;
  if (streaming && !hasStreamed) setStreamedIn({ id });

  const latest = useRef(conversation);
  useInsertionEffect(() => {
    latest.current = conversation;
  });

  const strippedTurn = last?.choice && last.reply && !last.reply.heard && last.id;
  useEffect(() => {
    if (strippedTurn) console.error(STRIPPED);
  }, [strippedTurn]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: an error is read once, so that its deadline stays put
  const thrown = useMemo(() => (error ? readChatError(error, history, options) : undefined), [error]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the options are read with the history
  const cards = useMemo(
    () =>
      createCards(history, () => latest.current, {
        ...options,
        streaming,
        live: hasStreamed || !!thrown,
        thrown,
        canResend,
        t,
      }),
    [history, streaming, hasStreamed, thrown, canResend, options.readOnly, t],
  );
  useWitness(conversation, cards, thrown, (now) => readHistory(now, true, options));
  return cards;
}
