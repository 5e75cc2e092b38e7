import type { Intent } from "../recovery/intent.js";
import { toStored } from "../recovery/stored.js";
import type { History, Turn } from "./history.js";
import type { Testimony } from "./protocol.js";
import { ShownTranscript, type Transcript } from "./ShownTranscript.js";

/** A host trims to keep its requests small, and a model is most likely to repeat the latest writes. */
const MOST_TRIMMED = 20;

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
  readonly #shown = new ShownTranscript();

  get isEmpty(): boolean {
    return this.#intents.size + this.#cut.size + this.#turnedDown.size === 0;
  }

  follow(transcript: Transcript): void {
    if (!this.#shown.follow(transcript)) this.#startOver();
  }

  /** The page has stayed as it is, so a chat that was cleared is not half-way through an edit. */
  rest(lostTurns: Turn[]): void {
    const { isCleared, history } = this.#shown;
    if (isCleared) this.#startOver();
    else if (history) this.see(history, lostTurns);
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
    const turn = this.#shown.history?.unfinished.at(-1);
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
      turns: this.#shown.turns,
    };
  }

  hear({ intents, cut, accounted, turns }: TabNews): void {
    this.#shown.hear(turns);
    for (const intent of intents) this.#learn(intent);
    this.#forget(accounted);
    for (const turn of cut) this.#cut.set(turn.id, turn);
  }

  findAbsent(history: History, shownAsCut: Turn[]): Testimony | undefined {
    const absent = [...this.#intents.values()].filter(
      ({ id, revision }) => (history.intents.get(id)?.revision ?? -1) < revision,
    );
    const isTrimmed = ({ id, status, turn = "" }: Intent) =>
      status === "done" && !history.intents.has(id) && this.#shown.trimmed.has(turn);
    const intents = absent.filter((intent) => !isTrimmed(intent)).map(toStored);
    const trimmed = absent.filter(isTrimmed).slice(-MOST_TRIMMED).map(toStored);
    const cut = [...this.#cut.values()].filter(({ id }) => !shownAsCut.some((turn) => turn.id === id));
    const turnedDown = shownAsCut
      .map(({ id }) => id)
      .filter((id) => this.#turnedDown.has(id) && !this.#cut.has(id));
    const testimony = { intents, trimmed, cut, turnedDown };
    return Object.values(testimony).some(({ length }) => length > 0) ? testimony : undefined;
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
