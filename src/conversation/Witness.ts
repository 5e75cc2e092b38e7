import type { Intent } from "../recovery/intent.js";
import { toStored } from "../recovery/stored.js";
import { findSurvivor, type Transcript } from "./findSurvivor.js";
import type { History, Turn } from "./history.js";
import type { Testimony } from "./protocol.js";

/** What one tab tells the others. */
export interface TabNews extends Testimony {
  /** The cut replies that its last whole one made up for. */
  accounted: string[];
  /** The turns that it has trimmed, and then those that it shows. */
  turns: string[];
}

/**
 * What a page has seen of a chat's writes, which outlasts an edit or a regenerate. A server that has lost
 * its journal has no other way to learn of them.
 */
export class Witness {
  readonly #intents = new Map<string, Intent>();
  readonly #cut = new Map<string, Testimony["cut"][number]>();
  readonly #turnedDown = new Set<string>();
  /** The turn that is being answered, and then the cut ones that its reply accounts for. */
  #awaited: string[] = [];
  #accounted: string[] = [];
  /** The turns before the transcript's start. Their finished writes answered no request that can come again. */
  readonly #trimmed = new Set<string>();
  #shown: Transcript | undefined;
  #isCleared = false;

  get isEmpty(): boolean {
    return this.#intents.size + this.#cut.size + this.#turnedDown.size === 0;
  }

  /** Tells what the host has trimmed or replaced from what an edit or a regenerate has dropped. */
  follow(transcript: Transcript): void {
    const before = this.#shown ?? transcript;
    this.#shown = transcript;
    const start = findSurvivor(before, transcript);
    const { turns, calls, intents } = before.history;
    const { turns: now, unfinished } = transcript.history;
    this.#isCleared = now.length === 0 && (this.#isCleared || (start < 0 && turns.length > 0));
    // An edit may replace every message too, but leaves none of them answered.
    if (start < 0 && now.length > unfinished.length) this.#startOver();
    for (const { id, message } of turns) if (message < start) this.#trimmed.add(id);
    // A write may be shown without the message that it answered.
    for (const { intentId = "", message } of calls)
      if (message < start) this.#trimmed.add(intents.get(intentId)?.turn ?? "");
    for (const { id } of transcript.history.turns) this.#trimmed.delete(id);
  }

  /** The page has stayed as it is, so a chat that was cleared is not half-way through an edit. */
  rest(lostTurns: Turn[]): void {
    if (this.#isCleared) this.#startOver();
    else if (this.#shown) this.see(this.#shown.history, lostTurns);
  }

  /** `lostTurns` are those whose replies may have changed things unseen. */
  see({ intents, guarded, unfinished, turns }: History, lostTurns: Turn[]): void {
    for (const id of guarded) this.#learn(intents.get(id) as Intent);
    const isAwaited = ({ id }: Turn) => id === this.#awaited[0];
    if (turns.some(isAwaited) && !unfinished.some(isAwaited)) {
      this.#accounted = this.#awaited.splice(0);
      this.#forget(this.#accounted);
    }
    if (unfinished.length > 0 && !unfinished.some(isAwaited))
      this.#awaited = unfinished.map(({ id }) => id).reverse();
    for (const turn of unfinished)
      if (turn.reply || (lostTurns.includes(turn) && !this.#turnedDown.has(turn.id)))
        this.#cut.set(turn.id, { id: turn.id, choice: turn.choice });
  }

  /** The last request failed before any tool could run. An earlier one for the same message may still have. */
  seeTurnedDown(): void {
    const turn = this.#shown?.history.unfinished.at(-1);
    if (turn && !turn.reply) this.#turnedDown.add(turn.id);
  }

  /** What the guard cannot read in this transcript, which is about to be sent. */
  tellGuard(history: History): Testimony | undefined {
    this.see(history, []);
    const sent = history.turns.at(-1)?.id ?? "";
    this.#turnedDown.delete(sent);
    this.#awaited = [sent, ...this.#cut.keys()];
    return this.findAbsent(history, history.unfinished.slice(0, -1));
  }

  tellTabs(): TabNews {
    return {
      intents: [...this.#intents.values()].map(toStored),
      cut: [...this.#cut.values()],
      accounted: this.#accounted.splice(0),
      turns: [...this.#trimmed, ...(this.#shown?.history.turns ?? []).map(({ id }) => id)],
    };
  }

  hear({ intents, cut, accounted, turns }: TabNews): void {
    const start = turns.indexOf(this.#shown?.history.turns[0]?.id as string);
    for (const id of turns.slice(0, Math.max(start, 0))) this.#trimmed.add(id);
    for (const intent of intents) this.#learn(intent);
    this.#forget(accounted);
    for (const turn of cut) this.#cut.set(turn.id, turn);
  }

  findAbsent(history: History, shownAsCut: Turn[]): Testimony | undefined {
    const isAbsent = ({ id, revision, status, turn = "" }: Intent) => {
      const shown = history.intents.get(id);
      return shown ? shown.revision < revision : status !== "done" || !this.#trimmed.has(turn);
    };
    const intents = [...this.#intents.values()].filter(isAbsent).map(toStored);
    const cut = [...this.#cut.values()].filter(({ id }) => !shownAsCut.some((turn) => turn.id === id));
    const turnedDown = shownAsCut
      .map(({ id }) => id)
      .filter((id) => this.#turnedDown.has(id) && !this.#cut.has(id));
    return intents.length + cut.length + turnedDown.length > 0 ? { intents, cut, turnedDown } : undefined;
  }

  #learn(intent: Intent): void {
    if (intent.revision >= (this.#intents.get(intent.id)?.revision ?? 0))
      this.#intents.set(intent.id, intent);
  }

  #startOver(): void {
    this.#intents.clear();
    this.#cut.clear();
  }

  #forget(turns: string[]): void {
    for (const id of turns) this.#cut.delete(id);
  }
}
