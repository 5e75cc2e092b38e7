import type { QueryClient } from "@tanstack/react-query";
import type { ProblemHandlers } from "../problem/handlers.js";
import type { Problem } from "../problem/problem.js";
import { type Call, hasIdentity, hasInput } from "../recovery/call.js";
import { type Intent, isUnfinished } from "../recovery/intent.js";
import { Ledger } from "../recovery/Ledger.js";
import type { IntentEvent } from "../recovery/reduce.js";
import { viewIn } from "../recovery/toView.js";

/** A hook, as the others see it. */
export interface Owner {
  /** The intents that are its own. */
  readonly ids: Set<string>;
  /** `scope` is what its intents are kept under. */
  readonly hook: { scope(): string; handlers(intent: Intent): ProblemHandlers };
  /** Its component has unmounted. */
  readonly isGone: boolean;
  /** Its unfinished work that it shows no card for. */
  unshown(): Intent[];
  onChange(intent: Intent, event?: IntentEvent): unknown;
  /** Forgets what is finished, and says whether it has anything left. */
  tidy(): boolean;
}

/** The mutations of one `QueryClient`, which outlive their components. */
export class Desk {
  readonly owners = new Set<Owner>();
  /** How to stop each intent that is running, whichever hook has it by now. */
  readonly stops = new Map<string, AbortController>();
  readonly ledger = new Ledger((intent, event) => {
    const saving = [...this.owners]
      .filter(({ ids }) => ids.has(intent.id))
      .map((owner) => owner.onChange(intent, event));
    this.notify();
    return Promise.all(saving);
  });
  readonly #listeners = new Set<() => void>();
  readonly #views = new Map<string, { sources: unknown[]; problem: Problem }>();

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  notify = (): void => {
    for (const listener of this.#listeners) listener();
  };

  /** The same Problem for as long as its intent stays the same, and all through an attempt. */
  problemFor(intent: Intent): Problem {
    const { intents } = this.ledger;
    const sources =
      intent.status === "running"
        ? [intent.cause, intent.lease]
        : [intent, intents.get(intent.question?.rival ?? "")];
    const known = this.#views.get(intent.id);
    if (known?.sources.every((source, index) => source === sources[index])) return known.problem;
    const problem = viewIn(intents, intent);
    this.#views.set(intent.id, { sources, problem });
    return problem;
  }

  /** Whether an unmounted hook of the same kind left this very work unfinished. */
  wasLeftFor({ hook }: Owner, intent: Intent, call: Call): boolean {
    if (!isUnfinished(intent) || !(hasInput(intent, call) || hasIdentity(intent, call))) return false;
    return [...this.owners].some(
      (owner) => owner.isGone && owner.ids.has(intent.id) && owner.hook.scope() === hook.scope(),
    );
  }

  /** Gives a hook an intent that an unmounted one left. */
  handOver(id: string, to: Owner): void {
    const intent = this.ledger.intents.get(id);
    for (const owner of this.owners) {
      // Its saved copy goes too, and a failure to remove that changes nothing here.
      if (owner.ids !== to.ids && owner.isGone && owner.ids.delete(id) && intent)
        Promise.resolve(owner.onChange(intent)).catch(() => {});
    }
    to.ids.add(id);
    if (![...this.owners].some(({ ids }) => ids === to.ids)) this.owners.add(to);
  }

  forget(id: string, owner: Owner): void {
    owner.ids.delete(id);
    if ([...this.owners].some(({ ids }) => ids.has(id))) return;
    this.ledger.intents.delete(id);
    this.#views.delete(id);
  }

  /** Ends a call, and lets go of unmounted hooks that have nothing left. */
  release(stop: AbortController): void {
    for (const [id, each] of this.stops) if (each === stop) this.stops.delete(id);
    for (const owner of this.owners) if (owner.isGone && !owner.tidy()) this.owners.delete(owner);
    this.notify();
  }
}

const desks = new WeakMap<QueryClient, Desk>();

export function deskFor(client: QueryClient): Desk {
  if (!desks.has(client)) desks.set(client, new Desk());
  return desks.get(client) as Desk;
}
