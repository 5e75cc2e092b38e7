import type { Problem } from "../../problem/problem.js";

/**
 * How a model's new input stands to an earlier one:
 * - `same`: equal, apart from case, spacing and punctuation in its words.
 * - `correction`: it changes what the earlier call's problem turned down.
 * - `near`: some words differ, so it may be a rewording or it may be other work.
 * - `other`: a number, an ID or most of it differs.
 */
export type Relation = "same" | "correction" | "near" | "other";

interface Change {
  path: string;
  before: unknown;
  after: unknown;
}

const wordsOf = (value: unknown): string[] =>
  String(value)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Numbers, IDs, dates and addresses name a thing. Nobody rewords them. */
const isName = (value: unknown): boolean =>
  typeof value === "number" || /^(?=.*[\d@])\S+$/.test(String(value));

function leavesOf(value: unknown, path = "", leaves = new Map<string, unknown>()): Map<string, unknown> {
  if (typeof value === "object" && value !== null) {
    for (const [key, member] of Object.entries(value)) leavesOf(member, `${path}/${key}`, leaves);
  } else if (value !== null && value !== undefined) {
    leaves.set(path, value);
  }
  return leaves;
}

function isUnchanged({ before, after }: Change): boolean {
  if (before === undefined || after === undefined || isName(before)) return String(before) === String(after);
  const words = wordsOf(before).join(" ");
  return words ? words === wordsOf(after).join(" ") : before === after;
}

const namesAnother = ({ before, after }: Change): boolean => isName(before) && isName(after);

function isReworded(change: Change): boolean {
  const { before, after } = change;
  if (before === undefined || after === undefined) return true;
  return !namesAnother(change) && wordsOf(before).some((word) => wordsOf(after).includes(word));
}

const lastName = (path: string): string =>
  wordsOf(
    path
      .replace(/(\/\d+)+$/, "")
      .split("/")
      .at(-1),
  ).join("");

function isCorrection(
  changes: Change[],
  all: Change[],
  { recovery, choices, errors = [] }: Problem,
): boolean {
  if (recovery !== "correct_input" && !choices) return false;
  const rejected = errors.flatMap(({ pointer }) => (pointer ? lastName(pointer) : []));
  const wasRejected = ({ path }: Change) => path.split("/").some((name) => rejected.includes(lastName(name)));
  // An API's names for the fields need not be the tool's, and then only their number can be compared.
  if (!all.some(wasRejected)) return changes.length <= Math.max(1, errors.length);
  return changes.some(wasRejected) && changes.every((change) => wasRejected(change) || isReworded(change));
}

/** An earlier input that never reached the page is taken to be the same. */
export function relationOf(earlier: { input: unknown; problem?: Problem }, input: unknown): Relation {
  if (earlier.input === undefined) return "same";
  const [before, after] = [leavesOf(earlier.input), leavesOf(input)];
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const all = paths.map((path) => ({ path, before: before.get(path), after: after.get(path) }));
  const changes = all.filter((change) => !isUnchanged(change));

  if (changes.length === 0) return "same";
  if (earlier.problem && isCorrection(changes, all, earlier.problem)) return "correction";
  if (changes.some(namesAnother)) return "other";
  return changes.filter((change) => !isReworded(change)).length <= Math.max(1, all.length / 2)
    ? "near"
    : "other";
}
