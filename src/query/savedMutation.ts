import { isClosed } from "../problem/outcome.js";
import { redactDeep } from "../problem/redactDeep.js";
import { sameJson } from "../problem/sameJson.js";
import type { ReadContext } from "../read/context.js";
import { interruptIntent } from "../recovery/failIntent.js";
import { createIntent, type Intent } from "../recovery/intent.js";
import type { RecoveryState } from "../recovery/options.js";
import { restoreIntent } from "../recovery/restoreIntent.js";

/** A mutation's unfinished state, as plain JSON. Store it as it is. */
export interface SavedMutation<Input = unknown> extends Intent {
  /** Left out if it holds a secret or is not plain JSON. Calling `mutate` then supplies it again. */
  input?: { value?: Input };
}

const storable = new WeakMap<object, boolean>();

function isStorable(input: { value: unknown }): boolean {
  if (!storable.has(input)) storable.set(input, sameJson(input, redactDeep(input)));
  return storable.get(input) === true;
}

/** What there is to store, or `undefined` once nothing is left unfinished. */
export function toSaved<Input>({
  intent,
  input,
  problem,
}: RecoveryState<Input>): SavedMutation<Input> | undefined {
  if (!intent || intent.done || (problem && isClosed(problem))) return;
  const saved = { ...intent, ...(input && isStorable(input) && { input }) };
  return JSON.parse(JSON.stringify(saved));
}

/** Nothing is sent from here: an attempt that was cut off waits for the person like any other problem. */
export function fromSaved<Input>(saved: SavedMutation, context: ReadContext): RecoveryState<Input> {
  const intent = restoreIntent(saved, context);
  // State that cannot be read may have recorded work, so it must not pass for a fresh start.
  if (!intent) return { intent: interruptIntent(createIntent(), context) };
  return {
    intent: intent.running || !intent.cause ? interruptIntent(intent, context) : intent,
    input: saved.input && { value: saved.input.value as Input },
  };
}
