import { isSecretName } from "../problem/isSecretName.js";
import type { InputValue } from "../problem/problem.js";
import { redact } from "../problem/redact.js";
import { attempt } from "../read/values.js";
import { hash, randomId } from "./keys.js";
import { compact } from "./toView.js";

export const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value));

const references = new WeakMap<object, string>();

const isOrdinary = (value: unknown): boolean => Object.prototype.toString.call(value) === "[object Object]";

/** An instance's public fields, and the plain values that its class's getters give of its private ones. */
function readFields(instance: object): object {
  const members = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(instance)));
  const got = members.map(([name, { get }]) => [name, attempt(() => get?.call(instance))]);
  const plain = got.filter(([, value]) => value !== undefined && Object(value) !== value);
  return { ...Object.fromEntries(plain), ...instance };
}

/** An instance that only carries values. One with functions or a browser's objects in it, such as an event, is not. */
function isRecordInstance(value: object): boolean {
  if (isPlainObject(value) || !isOrdinary(value)) return false;
  const isData = (member: unknown) =>
    Object(member) !== member || Array.isArray(member) || isOrdinary(member) || member instanceof Date;
  const members = Object.values(value);
  return members.length > 0 && members.every(isData);
}

/** What a value holds, where that can be read: a form's fields, a date's instant, a set's members. */
function readContents(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if ("toJSON" in value && typeof value.toJSON === "function") return value.toJSON();
  // An empty file input gives a new, empty File each time that its form is read.
  if (value instanceof Blob && value.size === 0) return null;
  if (value instanceof Map || value instanceof Set) return [...value];
  if (isRecordInstance(value)) return readFields(value);
  if (!(value instanceof FormData || value instanceof URLSearchParams)) return value;
  const fields = [...new Set(value.keys())].map((name) => [name, value.getAll(name)] as const);
  return Object.fromEntries(fields.map(([name, all]) => [name, all.length > 1 ? all : all[0]]));
}

function canonical(given: unknown, ancestors: unknown[]): string {
  const value = readContents(given);
  if (typeof value === "string") return JSON.stringify(value);
  if (Object(value) !== value) return String(value);
  if (ancestors.includes(given)) return "cycle";
  const inner = (member: unknown) => canonical(member, [...ancestors, given]);
  if (Array.isArray(value)) return `[${value.map(inner)}]`;
  if (isPlainObject(value)) {
    const names = Object.keys(value).filter((name) => value[name] !== undefined);
    return `{${names.sort().map((name) => `${JSON.stringify(name)}:${inner(value[name])}`)}}`;
  }
  if (!references.has(value as object)) references.set(value as object, randomId());
  return `#${references.get(value as object)}`;
}

/** Equal for equal inputs, whatever the order of their members. A `File` and its kind compare by reference. */
export const digestInput = (input: unknown): string => hash(canonical(input, []));

/** A value as it will be after it has been stored or sent. */
export const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value) ?? "null");

/** A copy of the plain parts, so that a later change to the caller's object cannot reach a resume. */
export function snapshot<Input>(input: Input, copies = new Map<unknown, unknown>()): Input {
  if (!Array.isArray(input) && !isPlainObject(input)) return input;
  if (copies.has(input)) return copies.get(input) as Input;
  const copy = (Array.isArray(input) ? [...input] : { ...input }) as Record<string, unknown>;
  copies.set(input, copy);
  for (const name of Object.keys(copy)) copy[name] = snapshot(copy[name], copies);
  return copy as Input;
}

const SUMMARISED = 4;
const LONGEST_VALUE = 80;
const DEEPEST = 16;

/** A value with no name may be a password, so it is shown only if it looks like an address or an ID. */
const NAMELESS_BUT_PLAIN = /^(?:\S+@\S+\.\w+|[a-z]{2,4}[-_](?=\w*\d)[\w-]+|[\da-f-]{36})$/i;

const pointerTo = (parent: string, name: string): string =>
  `${parent}/${name.replace(/~/g, "~0").replace(/\//g, "~1")}`;

const isContainer = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || isPlainObject(value);

/** Each value that a person may be shown, redacted. */
function* shownValues(given: unknown, pointer: string): Generator<InputValue> {
  const value = readContents(given);
  const names = pointer.split("/");
  if (names.length > DEEPEST || names.some(isSecretName)) return;
  if (isContainer(value)) {
    for (const name in value) yield* shownValues(value[name], pointerTo(pointer, name));
  } else if (Object(value) !== value && (pointer || NAMELESS_BUT_PLAIN.test(String(value)))) {
    const text = redact(String(value ?? "").slice(0, LONGEST_VALUE * 10)).trim();
    if (text)
      yield { pointer, value: text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text };
  }
}

/** The first few values of an input, by which a person can tell it from another. */
export function summarise(input: unknown, pointer = ""): InputValue[] | undefined {
  const summary: InputValue[] = [];
  for (const value of shownValues(input, pointer)) if (summary.push(value) === SUMMARISED) break;
  return summary.length > 0 ? summary : undefined;
}

/** The items of a list that another does not have, matched by content. */
export function without<Item>(
  items: Item[],
  others: string[],
  identify: (item: Item) => string = digestInput,
): Item[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  return items.filter((item) => {
    const name = identify(item);
    const count = counts.get(name) ?? 0;
    counts.set(name, count - 1);
    return count <= 0;
  });
}

export interface Difference {
  pointer: string;
  before?: unknown;
  after?: unknown;
}

/** Where two inputs differ. A list whose length changed has lost or gained rows. */
export function differences(earlier: unknown, later: unknown, pointer = ""): Difference[] {
  const [before, after] = [readContents(earlier), readContents(later)];
  if (Array.isArray(before) && Array.isArray(after) && before.length !== after.length) {
    return [
      ...without(before, after.map(digestInput)).map((row) => ({ pointer, before: [row] })),
      ...without(after, before.map(digestInput)).map((row) => ({ pointer, after: [row] })),
    ];
  }
  if (!isContainer(before) || !isContainer(after) || pointer.split("/").length > DEEPEST) {
    return digestInput(before) === digestInput(after) ? [] : [{ pointer, before, after }];
  }
  const names = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  return names.flatMap((name) => differences(before[name], after[name], pointerTo(pointer, name)));
}

export function describeDifference({ pointer, before, after }: Difference): InputValue {
  const describe = (side: unknown) =>
    summarise(side, pointer)
      ?.map(({ value }) => value)
      .join(", ");
  return compact({ pointer, value: describe(after), was: describe(before) });
}
