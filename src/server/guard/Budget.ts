import type { History } from "../../conversation/history.js";
import type { ChatOptions } from "./options.js";

/** One step in which the model's calls are refused, and one for its answer. */
export const STEPS_AFTER_BUDGET = 2;

/** How many more calls and failures the reply to one message may have. */
export class Budget {
  #calls: number;
  #failures: number;

  constructor(
    { calls, turns }: History,
    { calls: mostCalls = 20, failures = 5 }: ChatOptions["budget"] = {},
  ) {
    // An approval or a page's tool splits one reply over several requests.
    const made = calls.filter(
      (call) =>
        call.turn === turns.at(-1)?.id && !call.orphan && (call.problem || call.status === "succeeded"),
    );
    this.#calls = mostCalls - made.length;
    this.#failures = failures - made.filter(({ problem }) => problem).length;
  }

  get isSpent(): boolean {
    return this.#calls <= 0 || this.#failures <= 0;
  }

  countCall(): void {
    this.#calls--;
  }

  countFailure(): void {
    this.#failures--;
  }
}
