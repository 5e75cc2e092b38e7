import type { ReadContext } from "./context.js";
import type { Finding } from "./finding.js";
import { MAX_DEPTH, MAX_VALUES } from "./limits.js";

type ReadValue = (value: unknown, scope: Scope) => Finding;

/** Where a reader stands in the input. It reads nested values through `read`, which keeps to the limits. */
export class Scope {
  context: ReadContext;
  readonly now: number;
  /** The status of the reply or envelope around the value. */
  status?: number;
  /** The reply's content type says that it is a problem document. */
  isDocument?: boolean;
  /** Rows hold no batches of their own. */
  inRow?: boolean;

  readonly #readValue: ReadValue;
  #depth = 0;
  /** Shared by all the readers of one failure. */
  #budget = { values: MAX_VALUES };

  constructor(readValue: ReadValue, context: ReadContext, now = context.now) {
    this.#readValue = readValue;
    this.context = context;
    this.now = Number.isFinite(now) ? Number(now) : Date.now();
  }

  /** Reads a nested value, whatever its format. */
  read(value: unknown): Finding {
    if (!value) return {};
    const inner = this.descend();
    return inner ? this.#readValue(value, inner) : { truncated: true };
  }

  /** The same place in the input, under another status. */
  under(status?: number, isDocument?: boolean): Scope {
    const scope = new Scope(this.#readValue, this.context, this.now);
    scope.status = status;
    scope.isDocument = isDocument;
    scope.inRow = this.inRow;
    scope.#depth = this.#depth;
    scope.#budget = this.#budget;
    return scope;
  }

  /** The same place in the input, once the request is known to be a read. */
  asRead(): Scope {
    const scope = this.under(this.status, this.isDocument);
    scope.context = { ...this.context, effect: "read" };
    return scope;
  }

  /** The scope one level down, or nothing when a limit is reached. */
  descend(): Scope | undefined {
    if (this.#depth >= MAX_DEPTH || this.#budget.values-- <= 0) return;
    const inner = this.under(this.status, this.isDocument);
    inner.#depth++;
    return inner;
  }

  /** Each row has a budget of its own, so that a long batch is read to its end. */
  forRow(): Scope {
    const row = this.under(this.status);
    row.inRow = true;
    row.#budget = { values: MAX_VALUES };
    return row;
  }
}
