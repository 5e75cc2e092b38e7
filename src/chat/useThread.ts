"use client";

import { useMemo, useState } from "react";
import { createMemo } from "../conversation/createMemo.js";
import type { ChatCall } from "../conversation/history.js";
import type { CardChoice } from "../conversation/protocol.js";
import { readThread } from "../conversation/thread/readThread.js";
import { type Ending, UNKNOWN_TOOL } from "../conversation/thread/replyParts.js";
import type { ThreadMessage } from "../conversation/thread/thread.js";
import { fullReader } from "../read/reader.js";
import type { ChatCard } from "./buildCard.js";
import type { CardOptions, Cards } from "./createCards.js";
import { useCards } from "./useCards.js";

/** The result that a call never got. A provider rejects a call that has none. */
export interface MissingResult {
  callId: string;
  tool: string;
  content: string;
}

/** What a framework with a flat list of messages has to provide. */
export interface Thread<Message> {
  id?: string;
  messages: readonly Message[];
  read: (message: Message) => ThreadMessage[];
  streaming: boolean;
  /** The run waits for the page or the person. */
  isPaused: boolean;
  error: unknown;
  /** The error is the server's own word, and not a request that failed. */
  isErrorReported: boolean;
  /** Adds these results and then a user message, and starts a run. */
  send: (text: string, choice: CardChoice, results: MissingResult[]) => void;
  /** Sends this user message again with this choice, dropping any reply to it. */
  resend: (id: string, choice: CardChoice) => void;
}

export interface ThreadProblems {
  /** The card to show in place of a tool call, or `undefined` if the call did not fail. */
  of(toolCallId: string | undefined): ChatCard | undefined;
  /** The cards that belong to no call in view: work that the guard brought back, calls that share an ID, results with no call, and the run's own failure. */
  others: { key: string; card: ChatCard }[];
}

/** Stands for a message that was sent, but that the framework shows only once the server has it. */
const UNSEEN: ThreadMessage = { role: "user", id: "unseen" };

/** Whether the thread still ends with the answer that it had before the request that failed. */
function useLacksRequest(last: ThreadMessage | undefined, isCalm: boolean): boolean {
  const answer = last?.role === "assistant" && last.calls.length === 0 ? last.id : undefined;
  const [calmAnswer, setCalmAnswer] = useState<string>();
  if (isCalm && answer !== calmAnswer) setCalmAnswer(answer);
  return !last || (!!answer && answer === calmAnswer);
}

const isInThread = ({ orphan, tool }: ChatCall): boolean => !orphan && tool !== UNKNOWN_TOOL;

const toResult = ({ id, tool, problem }: ChatCall): MissingResult => ({
  callId: id,
  tool,
  content: JSON.stringify({ problem }),
});

/** The call that an ID stands for. Some providers use one twice, and then it does not say which call is meant. */
function findOnlyCall({ callsWith }: Cards, toolCallId: string): ChatCall | undefined {
  const first = callsWith(toolCallId).find(isInThread);
  return first === callsWith(toolCallId).findLast(isInThread) ? first : undefined;
}

/** The cards of a thread, for the bindings of LangGraph, AG-UI and TanStack AI. */
export function useThread<Message>(thread: Thread<Message>, options: CardOptions): ThreadProblems {
  const { id, messages: given, read, streaming, isErrorReported } = thread;
  const error = streaming ? undefined : thread.error;
  const isPaused = !streaming && thread.isPaused;
  const flat = useMemo(() => given.flatMap(read), [given, read]);
  const lacksRequest = useLacksRequest(flat.at(-1), !streaming && !error) && !!error;

  const [memo] = useState(createMemo);
  const messages = useMemo(() => {
    const ending: Ending = { isPaused, error: isErrorReported ? error : undefined };
    return readThread(lacksRequest ? [...flat, UNSEEN] : flat, ending, memo);
  }, [flat, lacksRequest, isPaused, isErrorReported, error, memo]);

  function send(text: string, choice: CardChoice, interrupted: ChatCall[]): void {
    // The guard supplies its own, and a result can only follow the last message's calls.
    const needsResult = (call: ChatCall) => !call.guarded && call.message === messages.length - 1;
    thread.send(text, choice, interrupted.filter(needsResult).map(toResult));
  }
  const resend = (index: number, choice: CardChoice) => thread.resend(messages[index]?.id ?? "", choice);
  const cards = useCards(
    { id, messages, streaming, error, send, resend: lacksRequest ? undefined : resend },
    { ...options, reader: fullReader },
  );

  return useMemo(() => {
    const placeless = cards.history.calls.filter((call) => call !== findOnlyCall(cards, call.id));
    const others = [
      ...placeless.map((call) => ({
        key: `${call.messageId} ${call.part} ${call.id}`,
        card: cards.cardFor(call),
      })),
      { key: "run", card: cards.chat },
    ];
    return {
      of: (toolCallId = "") => cards.cardFor(findOnlyCall(cards, toolCallId)),
      others: others.flatMap(({ key, card }) => (card ? { key, card } : [])),
    };
  }, [cards]);
}
