import { asId, foldMembers, isObject } from "../values.js";

const UNIT_MS: Record<string, number> = { ms: 1, mil: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const NUMBER = /^\d+(?:\.\d+)?$/;
const DURATION = /^(?:\d+(?:\.\d+)?(?:ms|[smhd]))+$/;
const DURATION_PART = /([\d.]+) ?(ms|mil|\w)/g;
export const ISO_INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/;
const HTTP_DATE = /^[a-z]{3,9},? .*\d\d:\d\d:\d\d (?:GMT|UTC|[+-]\d{4}|(\d{4}))$/i;

/** Epoch milliseconds from an ISO instant or an HTTP date. `Date.parse` alone would take "-3" for a date. */
export function parseInstant(value: unknown): number | undefined {
  if (typeof value !== "string" || value.length > 40) return;
  const date = HTTP_DATE.exec(value);
  if (!date && !ISO_INSTANT.test(value)) return;
  // The asctime form ends in the year and names no zone, but means UTC.
  return Date.parse(date?.[1] ? `${value} GMT` : value) || undefined;
}

/** Milliseconds from "4.77s", "1m42s" or "20 seconds". */
export function parseDuration(duration: string): number {
  const text = duration.toLowerCase();
  let total = 0;
  for (let part = DURATION_PART.exec(text); part; part = DURATION_PART.exec(text)) {
    const [, amount, unit = ""] = part;
    total += Number(amount) * (UNIT_MS[unit] ?? 0);
  }
  return Math.ceil(total);
}

function toMilliseconds(text: string, now: number, unit: number): number {
  if (NUMBER.test(text)) {
    // Epoch milliseconds, epoch seconds and a plain wait are told apart by size.
    const number = Number(text);
    if (number > 1e12) return number - now;
    return number > 1e9 ? number * 1000 - now : number * unit;
  }
  return DURATION.test(text) ? parseDuration(text) : (parseInstant(text) ?? Number.NaN) - now;
}

/** Milliseconds to wait, from a number of `unit`s, an epoch time, a date or a duration such as `6m0s`. */
export function parseDelay(value: unknown, now: number, unit = 1000): number | undefined {
  // A protobuf Duration is `{ seconds, nanos }`.
  const amount = asId(isObject(value) ? foldMembers(value).seconds : value);
  if (!amount) return;
  const text = amount.slice(0, 50).trim();
  // A header that was sent twice arrives as "30, 30".
  const delay = toMilliseconds(/^\d+(?=, )/.exec(text)?.[0] ?? text, now, unit);
  return Number.isNaN(delay) ? undefined : Math.max(0, Math.ceil(delay));
}

export function longest(delays: (number | undefined)[]): number | undefined {
  const known = delays.filter((delay) => delay !== undefined);
  return known.sort((a, b) => b - a)[0];
}
