import type { History } from "./history.js";
import type { ChatMessage } from "./protocol.js";

export interface Transcript {
  messages: readonly ChatMessage[];
  history: History;
}

/** The index of the first message that is still there, or -1. A greeting before the first turn does not count. */
function findSurvivor(before: Transcript, after: Transcript): number {
  const present = new Set(after.messages.map(({ id }) => id));
  const start = before.history.turns[0]?.message ?? 0;
  return before.messages.findIndex(({ id }, index) => index >= start && present.has(id));
}

/** The turns that the first `count` messages belong to. A write may be shown without the message that it answered. */
function findTurnsIn({ turns, calls, intents }: History, count: number): string[] {
  const isAmong = ({ message }: { message: number }) => message < count;
  return [
    ...turns.filter(isAmong).map(({ id }) => id),
    ...calls.filter(isAmong).flatMap(({ intentId = "" }) => intents.get(intentId)?.turn ?? []),
  ];
}

/** Follows a page's transcript, to tell trimming and a change of conversation from an edit or a regenerate. */
export class ShownTranscript {
  #last: Transcript | undefined;
  /** The turns before its start. */
  readonly trimmed = new Set<string>();
  /** It had turns, and none of it is left. */
  isCleared = false;

  get history(): History | undefined {
    return this.#last?.history;
  }

  /** The turns that were trimmed, and then those that are shown. */
  get turns(): string[] {
    return [...this.trimmed, ...(this.history?.turns ?? []).map(({ id }) => id)];
  }

  /** Gives whether this is still the same conversation. */
  follow(transcript: Transcript): boolean {
    const before = this.#last ?? transcript;
    this.#last = transcript;
    const { turns, unfinished } = transcript.history;
    const survivor = findSurvivor(before, transcript);
    for (const id of findTurnsIn(before.history, survivor)) this.trimmed.add(id);
    for (const { id } of turns) this.trimmed.delete(id);

    const hasLostAll = survivor < 0 && before.history.turns.length > 0;
    this.isCleared = turns.length === 0 && (this.isCleared || hasLostAll);
    // An edit may replace every message too, but leaves none of them answered.
    return survivor >= 0 || turns.length === unfinished.length;
  }

  /** Another tab may have turns from before this one's start. */
  hear(turns: string[]): void {
    const first = this.history?.turns[0];
    const start = first ? turns.indexOf(first.id) : -1;
    if (start > 0) for (const id of turns.slice(0, start)) this.trimmed.add(id);
  }
}
