import type { ChatCall, History, Turn } from "../conversation/history.js";
import type { CardChoice, ChatMessage } from "../conversation/protocol.js";
import type { HistoryOptions } from "../conversation/readCall.js";
import type { Problem } from "../problem/problem.js";
import { buildCard, type CardSetting, type ChatCard } from "./buildCard.js";
import { cardStates } from "./cardStates.js";
import { buildReplyCard, findLostTurns } from "./replyCard.js";

/** What a chat framework has to provide. Its functions may change on every render. */
export interface Conversation {
  id?: string;
  messages: readonly ChatMessage[];
  /** The messages as they are now, which a render can lag behind. */
  messagesNow?: () => readonly ChatMessage[];
  streaming: boolean;
  /** The failure of the last request, as it was thrown. */
  error: unknown;
  /** Sends a user message. `interrupted` are the calls that never got a result. */
  send: (text: string, choice: CardChoice, interrupted: ChatCall[]) => void;
  /** Sends the user message at this index again with this choice, dropping any reply to it. Absent if its text is lost. */
  resend?: (index: number, choice: CardChoice) => void;
}

export interface CardOptions extends HistoryOptions {
  /** For a shared chat: the cards show everything and offer nothing. */
  readOnly?: boolean;
}

export interface Cards {
  history: History;
  /** The turns whose replies may have changed things that the page has not heard of. */
  lostTurns: Turn[];
  /** Tool call IDs can repeat. */
  callsWith(toolCallId: string): ChatCall[];
  cardFor(call: ChatCall | undefined): ChatCard | undefined;
  /** `isWanted` picks among the calls that share an ID. */
  findCard(toolCallId: string, isWanted: (call: ChatCall, alone: boolean) => boolean): ChatCard | undefined;
  chat: ChatCard | undefined;
}

function groupById({ calls }: History): Map<string, ChatCall[]> {
  const groups = new Map<string, ChatCall[]>();
  for (const call of calls) groups.get(call.id)?.push(call) ?? groups.set(call.id, [call]);
  return groups;
}

/** The cards of a conversation as it stands. `thrown` is the failure of its last request. */
export function createCards(
  history: History,
  conversation: () => Conversation,
  options: CardOptions &
    Omit<CardSetting, "history" | "send"> & { thrown: Problem | undefined; canResend: boolean },
): Cards {
  const { streaming, thrown } = options;
  const last = history.turns.at(-1);
  function send(text: string, choice: CardChoice): void {
    const interrupted = history.calls.filter((call) => call.interrupted);
    if (!conversation().streaming) conversation().send(text, choice, interrupted);
  }
  function resend(): void {
    if (last) conversation().resend?.(last.message, { action: "retry", ...last.choice, replaces: last.id });
  }

  const setting: CardSetting = { ...options, history, send };
  const lostTurns = findLostTurns(history, streaming, thrown, options);
  const isLost = !!last && lostTurns.includes(last);
  const standings = cardStates(history, streaming, lostTurns);
  const calls = groupById(history);
  // A card is built when it is first asked for.
  const cards = new Map<ChatCall, ChatCard>();

  const callsWith = (toolCallId: string) => calls.get(toolCallId) ?? [];
  function cardFor(call: ChatCall | undefined): ChatCard | undefined {
    const standing = call && standings.get(call);
    if (standing && !cards.has(call)) cards.set(call, buildCard(call, standing, setting));
    return call && cards.get(call);
  }

  return {
    history,
    lostTurns,
    callsWith,
    cardFor,
    findCard: (toolCallId, isWanted) =>
      cardFor(callsWith(toolCallId).findLast((call, _, { length }) => isWanted(call, length === 1))),
    chat: streaming
      ? undefined
      : buildReplyCard(
          setting,
          [...standings.values()],
          thrown,
          isLost,
          options.canResend ? resend : undefined,
        ),
  };
}
