import type { Settlement } from "../problem/settle.js";
import type { Intent } from "./intent.js";
import { idempotencyKey } from "./keys.js";
import type { WriteOptions } from "./options.js";

/** Asks the host's checker about each unknown side effect, and yields its answers one by one. */
export async function* checkIntent<Input>(
  { id, revision, steps, rest }: Intent,
  input: Input,
  checkStatus: NonNullable<WriteOptions<Input>["checkStatus"]>,
): AsyncGenerator<Settlement> {
  for (const [index, { key, label = "", status, revision: ranIn = revision }] of steps.entries()) {
    if (status !== "unknown" || key === undefined) continue;
    const query = { input, step: { key, label }, idempotencyKey: idempotencyKey(id, ranIn, key) };
    yield { ...(await checkStatus(query)), step: index };
  }
  // An answer about a whole request says nothing of single rows, so those are left to the person.
  if (rest === "unknown" && steps.every(({ status }) => status !== "unknown")) {
    yield await checkStatus({ input, idempotencyKey: idempotencyKey(id, revision) });
  }
}
