import type { ActionKind, Duration, Outcome } from "../../problem/problem.js";
import type { Facts } from "../browser/readFacts.js";

/** What `toShowProblem` expects of a card. The title, the limit and every action must be readable anyway. */
export interface ExpectedProblem {
  /** A part of the heading's text, or a pattern for it. */
  title?: string | RegExp;
  duration?: Duration;
  outcome?: Outcome;
  /** Whole IDs of completed work that must be readable. The card may show others too. */
  createdIds?: readonly string[];
  /** Exactly the actions on offer, in any order. */
  actions?: readonly (ActionKind | "stop")[];
}

const quote = (value: unknown): string => (value instanceof RegExp ? String(value) : JSON.stringify(value));
const asSet = (kinds: readonly string[]): string => quote([...new Set(kinds)].sort());

/** A sentence for each way in which the card's markup is not what was expected. */
export function differences(facts: Facts, { title = "", actions, ...expected }: ExpectedProblem): string[] {
  const found: string[] = [];
  if (typeof title === "string" ? !facts.title.includes(title) : facts.title.search(title) < 0) {
    found.push(`The title is ${quote(facts.title)}, which does not match ${quote(title)}.`);
  }
  for (const member of ["duration", "outcome"] as const) {
    if (expected[member] && expected[member] !== facts[member]) {
      found.push(`The ${member} is ${quote(facts[member])}, not ${quote(expected[member])}.`);
    }
  }
  if (actions && asSet(actions) !== asSet(facts.actions)) {
    found.push(`The actions are ${asSet(facts.actions)}, not ${asSet(actions)}.`);
  }
  return found;
}
