import type { ProblemHandlers } from "../problem/handlers.js";
import { type Call, hasInput } from "../recovery/call.js";
import { holdsWork, type Intent, isQuestion, isUnfinished } from "../recovery/intent.js";
import type { IntentEvent } from "../recovery/reduce.js";
import type { Desk, Owner } from "./Desk.js";
import { createSaver, type SavedMutation, toSaved } from "./savedMutation.js";

/** What a hook's work needs from the hook. */
interface Hook {
  scope(): string;
  isBusy(): boolean;
  handlers(intent: Intent): ProblemHandlers;
  onSave(): ((saved: SavedMutation<never> | undefined) => unknown) | undefined;
}

/** A failure keeps its card while the next attempt runs. */
const hasFailed = ({ status, cause }: Intent): boolean =>
  status === "open" || (status === "running" && !!cause);

/** Whether an intent can still have a bearing on a call. */
function bearsOn(intent: Intent, call: Call): boolean {
  const { id, status, group, task } = intent;
  if (id === call.chosen || isUnfinished(intent)) return true;
  if (status === "skipped") return holdsWork(intent);
  if (status === "folded") return hasInput(intent, call);
  // To submit something else is to withdraw a question, and to submit again on purpose lifts a hold.
  const isRepeated = hasInput(intent, call) && (status === "asked" || task === call.origin.task);
  return isQuestion(intent) && (isRepeated || group === call.origin.group);
}

/** The intents of one hook: which it shows, which it saves, and which it leaves behind. */
export class OwnWork implements Owner {
  ids = new Set<string>();
  isGone = false;
  readonly #desk: Desk;
  readonly hook: Hook;
  /** The card that was showing as the component unmounted. */
  #lastSeen: Intent | undefined;

  constructor(desk: Desk, hook: Hook, restored: Intent[]) {
    this.#desk = desk;
    this.hook = hook;
    const { intents } = desk.ledger;
    for (const intent of restored) {
      // Work that this page still has is watched, not started over.
      if (!intents.has(intent.id)) intents.set(intent.id, intent);
      this.ids.add(intent.id);
    }
  }

  /** In the order of their last change. */
  get intents(): Intent[] {
    return this.ids.size === 0
      ? []
      : [...this.#desk.ledger.intents.values()].filter(({ id }) => this.ids.has(id));
  }

  /** The newest work that needs the person, or else the last that they closed. */
  get shown(): Intent | undefined {
    const { intents } = this;
    const last = intents.at(-1);
    const wasClosed = last?.status === "skipped" || (last?.status === "done" && last.settled === "completed");
    return (
      intents.findLast((intent) => hasFailed(intent) || isQuestion(intent)) ?? (wasClosed ? last : undefined)
    );
  }

  unshown(): Intent[] {
    const seen = this.isGone ? this.#lastSeen : this.shown;
    return this.intents.filter(
      (intent) => hasFailed(intent) && (intent !== seen || (this.isGone && holdsWork(intent))),
    );
  }

  mount(): void {
    const { owners } = this.#desk;
    this.isGone = false;
    for (const owner of owners) {
      if (!owner.isGone || ![...this.ids].some((id) => owner.ids.has(id))) continue;
      // The two share their storage, so this one inherits everything, calls that are still queued included.
      for (const id of this.ids) owner.ids.add(id);
      this.ids = owner.ids;
      owners.delete(owner);
    }
    if (this.ids.size === 0) return;
    owners.add(this);
    this.#desk.notify();
  }

  unmount(): void {
    this.#lastSeen = this.shown;
    this.isGone = true;
    if (this.ids.size > 0) this.#desk.notify();
  }

  readonly #saveChange = createSaver((marked) => this.save(marked));

  onChange(intent: Intent, event?: IntentEvent): unknown {
    if (this.hook.onSave() && event?.type !== "lease")
      return this.#saveChange(intent, event?.type === "step");
  }

  /** `marked` is saved in place of the intent with its ID. */
  async save(marked?: Intent): Promise<void> {
    const unfinished = this.intents
      .filter(isUnfinished)
      .map((intent) => (intent.id === marked?.id ? marked : intent));
    await this.hook.onSave()?.(toSaved(unfinished));
  }

  /** Forgets what can have no bearing on this call. The last success stays, for a double click to meet. */
  prepareFor(call: Call): void {
    const lastDone = this.intents.findLast(({ status }) => status === "done");
    this.#keepOnly((intent) => intent === lastDone || bearsOn(intent, call));
  }

  tidy(): boolean {
    if (this.hook.isBusy()) return true;
    const listed = this.unshown();
    this.#keepOnly((intent) => intent.status === "running" || listed.includes(intent));
    return this.ids.size > 0;
  }

  #keepOnly(isKept: (intent: Intent) => boolean): void {
    for (const { id } of this.intents.filter((intent) => !isKept(intent))) this.#desk.forget(id, this);
  }
}
