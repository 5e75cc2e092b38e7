import type { Steering } from "./steering.js";

/** Follows the calls of one step as they stream. Those that share the model's ID end in the order that they began. */
export class StreamedCalls {
  readonly #steering: Steering;
  /** By the model's ID, our IDs for the calls that have not ended. */
  readonly #open = new Map<string, string[]>();
  readonly #latest = new Map<string, string>();

  constructor(steering: Steering) {
    this.#steering = steering;
  }

  begin(given: string, tool: string): string {
    const id = this.#steering.addCall(given, tool);
    this.#open.set(given, [...(this.#open.get(given) ?? []), id]);
    this.#latest.set(given, id);
    return id;
  }

  latest(given: string): string {
    return this.#latest.get(given) ?? given;
  }

  nextToEnd(given: string): string {
    return this.#open.get(given)?.[0] ?? given;
  }

  /** Gives nothing for a call that has not begun. */
  end(given: string): string | undefined {
    return this.#open.get(given)?.shift();
  }
}
