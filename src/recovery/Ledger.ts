import { type Intent, isWrite } from "./intent.js";
import { type IntentEvent, reduce } from "./reduce.js";

/**
 * A server's memory of its writes: for each chat, a list of entries that only grows. Entries hold raw
 * inputs, IDs and results, so they must never leave the server.
 */
export interface Journal {
  /** The chat's entries, oldest first, without the first `skip`. */
  read(chatId: string, skip: number): Promise<string[]>;
  /** Adds an entry if the chat has exactly `count`, as one atomic act, and says whether it did. */
  append(chatId: string, count: number, entry: string, state: ChatState): Promise<boolean>;
  delete(chatId: string): Promise<void>;
  /** It lives in one process, so finding nothing in it does not prove that nothing happened. */
  local?: boolean;
}

/** What a chat has under way, for a journal that has to choose what to forget. */
export type ChatState = "running" | "open" | "finished";

export type Change =
  | { id: string; event: IntentEvent }
  /** An intent that is new to the ledger. */
  | { id: string; intent: Intent }
  /** A user message that the guard has begun to answer. */
  | { turn: string };

/** Told of each change. A side effect waits for its promise, and does not start if that rejects. */
type Listener = (intent: Intent, event: IntentEvent | undefined) => unknown;

/** A database client may wait for ever for a server that is down. */
const PATIENCE_MS = 5000;

/** The journal failed or did not answer. */
export class JournalError extends Error {
  override readonly name = "JournalError";
}

function inTime<T>(request: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = (cause?: unknown) =>
      reject(new JournalError("problem-ui: the journal is not available.", { cause }));
    const timer = setTimeout(fail, PATIENCE_MS);
    Promise.resolve()
      .then(request)
      .then(resolve, fail)
      .finally(() => clearTimeout(timer));
  });
}

/** Applies a change, and keeps the intents in the order of their last one. */
export function applyChange(
  intents: Map<string, Intent>,
  change: Exclude<Change, { turn: string }>,
): Intent | undefined {
  const before = intents.get(change.id);
  const after = "intent" in change ? change.intent : before && reduce(before, change.event);
  if (!after || after === before) return;
  intents.delete(change.id);
  intents.set(change.id, after);
  return after;
}

/** The intents of one chat or one page. With a journal, each change is stored before it counts. */
export class Ledger {
  readonly intents = new Map<string, Intent>();
  /** The user messages that have been answered, each with its place among them. */
  readonly turns = new Map<string, number>();
  readonly store: { journal: Journal; chatId: string } | undefined;
  readonly #onChange: Listener;
  #count = 0;
  #last: Promise<unknown> = Promise.resolve();
  /** Facts that the journal has yet to take. */
  #unsaved: Change[] = [];

  constructor(onChange: Listener = () => {}, store?: Ledger["store"]) {
    this.#onChange = onChange;
    this.store = store;
  }

  /** Catches up with what other requests have stored. */
  refresh(): Promise<unknown> {
    return this.#inTurn(() => this.#pull());
  }

  /**
   * Makes the changes that `decide` gives, and rejects if they could not be stored. If another request got
   * in first, `decide` is asked again.
   */
  async commit(decide: () => Change[]): Promise<void> {
    if (!this.store) return void (await Promise.all(this.#apply(decide())));
    await this.#inTurn(async () => {
      let changes = decide();
      while (!(await this.#append(changes))) {
        if ((await this.#pull()) === 0) this.#startAfresh();
        changes = decide();
      }
      this.#apply(changes);
    });
  }

  /** Records what has already happened, so it counts even while the journal is down. It never rejects. */
  async note(id: string, event: IntentEvent): Promise<void> {
    await this.commit(() => [{ id, event }]).catch(() => {
      if (!this.store) return;
      this.#unsaved.push({ id, event });
      this.#apply([{ id, event }]);
    });
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => {});
    return result;
  }

  #apply(changes: Change[], listener = this.#onChange): unknown[] {
    return changes.map((change) => {
      if ("turn" in change)
        return this.turns.set(change.turn, this.turns.get(change.turn) ?? this.turns.size);
      const intent = applyChange(this.intents, change);
      return intent && listener(intent, "event" in change ? change.event : undefined);
    });
  }

  async #pull(): Promise<number> {
    const { store } = this;
    const entries = store ? await inTime(() => store.journal.read(store.chatId, this.#count)) : [];
    this.#count += entries.length;
    for (const entry of entries) this.#apply(JSON.parse(entry), () => {});
    return entries.length;
  }

  async #append(changes: Change[]): Promise<boolean> {
    const after = new Map(this.intents);
    for (const change of changes) if ("id" in change) applyChange(after, change);
    // A read changes nothing, so it needs no record and must not depend on one.
    const toStore = changes.filter((change) => "turn" in change || isWrite(after.get(change.id)));
    if (!this.store || toStore.length === 0) return true;

    const statuses = [...after.values()].filter(isWrite).map(({ status }) => status);
    const state = statuses.includes("running") ? "running" : statuses.includes("open") ? "open" : "finished";
    const entry = JSON.stringify([...this.#unsaved, ...toStore]);
    const { journal, chatId } = this.store;
    if (!(await inTime(() => journal.append(chatId, this.#count, entry, state)))) return false;
    this.#count++;
    this.#unsaved = [];
    return true;
  }

  /** The journal has expired or evicted this chat since it was read, so it is given all of it again. */
  #startAfresh(): void {
    if (this.#count === 0)
      throw new JournalError("problem-ui: the journal refused a first entry, yet has none.");
    const writes = [...this.intents.values()].filter(isWrite);
    this.#count = 0;
    this.#unsaved = [
      ...Array.from(this.turns.keys(), (turn) => ({ turn })),
      ...writes.map((intent) => ({ id: intent.id, intent })),
    ];
  }
}
