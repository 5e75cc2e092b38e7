import { anyOf } from "../../problem/redactPatterns.js";
import { MAX_DEPTH, MAX_VALUES } from "../limits.js";
import { asFlag } from "../values.js";

/** The same number as in the pattern for a string. */
const MAX_STRING = 100_000;

const TOKEN = anyOf(
  [
    // A quote, its text, and its end, which is optional so that a string that was cut is scanned only once.
    /b?(["'])((?:(?!\1)[^\\]|\\[\s\S]){0,100000})(\1)?/,
    // A callee, as in ValueError(…), and an opening bracket.
    /([\w.]{0,200})([{[(])/,
    // A closing bracket, an assignment, or a word.
    /([}\])])|([:=])|([\w.+-]+)/,
    // An object's repr.
    /<[^<>]*>/,
  ],
  "g",
);

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** An open bracket, and what has been read inside it. */
interface Group {
  opening: string;
  callee: string;
  items: unknown[];
  members: [string, unknown][];
  /** The name that the next value belongs to. */
  key?: string;
}

export interface Literal {
  value: unknown;
  /** Why the value is not whole: the text ended, or a limit was reached. */
  cut?: "end" | "limit";
}

function decodeEscapes(text: string): string {
  return text.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gi, (_escape, byte, unit, letter) =>
    letter ? (ESCAPES[letter] ?? letter) : String.fromCharCode(Number.parseInt(byte ?? unit, 16)),
  );
}

function toScalar(word: string): unknown {
  if (/^(?:none|null)$/i.test(word)) return null;
  if (/^(?:true|false)$/i.test(word)) return asFlag(word.toLowerCase());
  // A longer number is an ID, which parsing would round.
  return /^-?\d{1,15}(?:\.\d+)?$/.test(word) ? Number(word) : word;
}

function groupToValue({ opening, callee, items, members }: Group): unknown {
  if (opening !== "{" && !callee) return items;
  // Django REST framework prints each message as ErrorDetail(string=…, code=…).
  if (callee === "ErrorDetail") return members[0]?.[1];
  const text = items.find((item) => typeof item === "string");
  if (opening === "{" || text === undefined) return Object.fromEntries(members);
  // An exception reads as it would have been printed.
  return /Error$|Exception$/.test(callee) ? `${callee}: ${text}` : text;
}

function add(group: Group | undefined, value: unknown): void {
  if (!group) return;
  if (group.key === undefined) group.items.push(value);
  else group.members.push([group.key, value]);
  group.key = undefined;
}

/**
 * Reads the Python literal, JSON or logged object that a text starts with, and ignores what follows it.
 * Of one that is cut short it keeps the members that are whole. Nothing is evaluated.
 */
export function parseLiteral(source: string): Literal {
  const path: Group[] = [];
  let cut: Literal["cut"] = "end";
  let left = MAX_VALUES * 4;

  for (const token of source.matchAll(TOKEN)) {
    const [, quote, text = "", end, callee = "", opening, closing, assigns, word] = token;
    const group = path.at(-1);
    if (left-- <= 0 || path.length > MAX_DEPTH || text.length >= MAX_STRING) cut = "limit";
    if (cut === "limit" || (quote && !end)) break;

    if (opening) path.push({ opening, callee, items: [], members: [] });
    else if (!group) break;
    else if (assigns) group.key = toKey(group.items.pop());
    else if (quote) add(group, decodeEscapes(text));
    else if (!closing) add(group, word ? toScalar(word) : null);
    else if (path.length === 1) return { value: groupToValue(group) };
    else {
      path.pop();
      add(path.at(-1), groupToValue(group));
    }
  }

  let value: unknown;
  for (const group of path.reverse()) {
    if (value !== undefined) add(group, value);
    value = groupToValue(group);
  }
  return { value, cut };
}

const toKey = (value: unknown): string => (typeof value === "object" ? "" : String(value));
