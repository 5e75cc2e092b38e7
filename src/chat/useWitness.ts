"use client";

import { useEffect, useMemo, useRef } from "react";
import type { History } from "../conversation/history.js";
import type { ChatMessage, Testimony } from "../conversation/protocol.js";
import { Witness } from "../conversation/Witness.js";
import { isUnconfirmed } from "../problem/outcome.js";
import type { Problem } from "../problem/problem.js";
import type { Cards, Conversation } from "./createCards.js";

/** One for each chat on the page. Only the chat that is sending this message answers. */
const witnesses = new Set<(sent: ChatMessage) => Testimony | undefined>();

/** The writes that the page has seen, and that the transcript which ends with this message does not show. */
export function findAbsentWork(sent: ChatMessage): Testimony | undefined {
  return Array.from(witnesses, (ask) => ask(sent)).find(Boolean);
}

/** Watches a chat's writes, in this tab and in its others. */
export function useWitness(
  { id, messages, streaming, messagesNow }: Conversation,
  { history, lostTurns }: Cards,
  thrown: Problem | undefined,
  read: (messages: readonly ChatMessage[]) => History,
): void {
  // biome-ignore lint/correctness/useExhaustiveDependencies: another chat has another witness
  const witness = useMemo(() => new Witness(), [id]);
  const otherTabs = useRef<BroadcastChannel>(undefined);
  const wasStreaming = useRef(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the history stays the same while only text streams
  useEffect(() => {
    witness.follow({ messages, history });
    witness.see(history, wasStreaming.current ? lostTurns : []);
    // A host may load a message and ask for its reply at once, which is no sign that it was ever sent.
    const atRest = setTimeout(() => witness.rest(lostTurns));
    return () => clearTimeout(atRest);
  }, [witness, history, lostTurns]);

  useEffect(() => {
    if (thrown?.status && !isUnconfirmed(thrown)) witness.seeTurnedDown();
  }, [witness, thrown]);

  useEffect(() => {
    function ask(sent: ChatMessage): Testimony | undefined {
      const messages = witness.isEmpty ? undefined : messagesNow?.();
      if (!messages || messages.at(-1)?.id !== sent.id) return;
      const history = read(messages);
      witness.follow({ messages, history });
      return witness.tellGuard(history);
    }
    witnesses.add(ask);
    return () => void witnesses.delete(ask);
  });

  const isAsked = !!messagesNow;
  useEffect(() => {
    // Chats with no ID cannot be told apart, and React Native and jsdom have no channels.
    if (!isAsked || !id || typeof BroadcastChannel === "undefined") return;
    const channel: BroadcastChannel & { unref?(): void } = new BroadcastChannel(`problem-ui:${id}`);
    // In Node, an open channel would keep the process alive.
    channel.unref?.();
    channel.onmessage = ({ data }) => witness.hear(data);
    otherTabs.current = channel;
    return () => {
      otherTabs.current = undefined;
      channel.close();
    };
  }, [witness, id, isAsked]);

  useEffect(() => {
    if (wasStreaming.current && !streaming) otherTabs.current?.postMessage(witness.tellTabs());
    wasStreaming.current = streaming;
  }, [witness, streaming]);
}
