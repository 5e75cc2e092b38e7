import { redactDeep } from "../problem/redactDeep.js";
import { sameJson } from "../problem/sameJson.js";
import { fingerprint, recordInput } from "../recovery/call.js";
import { createIntent, type Intent } from "../recovery/intent.js";
import { randomId } from "../recovery/keys.js";
import type { WriteOptions } from "../recovery/options.js";
import { reduce, STOPPED_PROBLEM } from "../recovery/reduce.js";
import { restoreIntent, toStored } from "../recovery/stored.js";

/** A mutation's unfinished work, as plain JSON. Store it as it is. */
export interface SavedMutation<Input = unknown> extends Omit<Intent, "input"> {
  /** Left out if it holds a secret or is not plain JSON. Calling `mutate` then supplies it again. */
  input?: { value?: Input };
  /** Older work of the same hook. */
  earlier?: SavedMutation<Input>[];
}

const storable = new WeakMap<object, boolean>();

function isStorable(input: { value: unknown }): boolean {
  if (!storable.has(input)) storable.set(input, sameJson(input, redactDeep(input)));
  return storable.get(input) === true;
}

/** What there is to store of these intents, the newest last. */
export function toSaved<Input>(intents: Intent[]): SavedMutation<Input> | undefined {
  const copies = intents.map((intent) => {
    const { input } = intent;
    return { ...toStored(intent), ...(input && isStorable(input) && { input }) };
  });
  const newest = copies.pop();
  return newest && JSON.parse(JSON.stringify({ ...newest, ...(copies.length > 0 && { earlier: copies }) }));
}

type Declared<Input> = WriteOptions<Input> & Pick<Intent, "tool" | "effect">;

function restore<Input>(saved: SavedMutation, options: Declared<Input>): Intent {
  const { tool, operation, effect } = options;
  const stored = restoreIntent(saved, { tool, operation, effect });
  // State that cannot be read may have recorded work, so it must not pass for a fresh start.
  const intent = stored ?? createIntent(randomId(), { tool, operation, effect, status: "running" });
  const input =
    stored && saved.input && recordInput(intent.id, fingerprint(saved.input.value as Input, options));
  const whole = { ...intent, ...input };
  if (whole.status !== "running") return whole;
  return reduce(whole, whole.unwatched ? { type: "doubt" } : { type: "fail", problem: STOPPED_PROBLEM });
}

/** Nothing is sent from here: an attempt that was cut off waits for the person like any other problem. */
export function fromSaved<Input>(saved: SavedMutation, options: Declared<Input>): Intent[] {
  const earlier = Array.isArray(saved.earlier) ? saved.earlier : [];
  return [...earlier, saved].map((each) => restore(each, options));
}

/** Up to this many steps, every change is saved. */
const SAVED_ONE_BY_ONE = 50;

/**
 * Gives `save` each change. `onSave` takes the whole state, so a long job is saved each time that it has grown
 * by an eighth, with a mark that puts its later steps in doubt, and exactly as the page goes away.
 */
export function createSaver(save: (mark?: Intent) => unknown): (intent: Intent, isStep: boolean) => unknown {
  let mayPass = 0;
  function flush(): unknown {
    mayPass = 0;
    globalThis.removeEventListener?.("pagehide", flush);
    return save();
  }
  return async (intent, isStep) => {
    if (!isStep || intent.status !== "running" || intent.steps.length <= SAVED_ONE_BY_ONE) return flush();
    if (mayPass-- > 0) return;
    await save({ ...intent, unwatched: true });
    // A step starts and ends, which makes two changes.
    mayPass = intent.steps.length / 4;
    globalThis.addEventListener?.("pagehide", flush);
  };
}
