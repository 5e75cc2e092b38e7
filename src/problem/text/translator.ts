import type { MessageKey, Messages } from "./messages.js";

const FEW = 3;

/** The blocks from Hebrew to Arabic. A host's own messages may not name their locale, so their script decides. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

type Values = Record<string, string | number>;

/** Looks up a message and fills in its `{names}`. Its methods format values in the same locale. */
export interface Translator {
  (key: MessageKey, values?: Values): string;
  /** The way that the messages run. */
  dir: "ltr" | "rtl";
  list(items: string[], type?: Intl.ListFormatType): string;
  /** "a, b, c, and 7 more" */
  few(items: string[]): string;
  /** "in 28 seconds" */
  relative(seconds: number): string;
  /** A time and its zone, with the date when asked. */
  time(instant: string, withDate: boolean): string;
}

/** Cards repeat the same few counts and templates, and `Intl` is slow to ask. */
function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** A page's first number format takes about 15 ms to load, and a small count in English needs none. */
function formatNumber(value: number, locale: string): string {
  const isPlain = locale === "en" && Number.isInteger(value) && Math.abs(value) < 1000;
  return isPlain ? String(value) : value.toLocaleString(locale);
}

export function createTranslator(messages: Messages, locale: string, timeZone?: string): Translator {
  const plural = remembered((count: number) => new Intl.PluralRules(locale).select(count));
  const number = remembered((value: number) => formatNumber(value, locale));
  const relative = remembered(() => new Intl.RelativeTimeFormat(locale));
  const splitTemplate = remembered((text: string) => text.split(/{(\w+)}/));

  function translate(key: MessageKey, values?: Values): string {
    const message = messages[key];
    const text =
      typeof message === "string" ? message : (message[plural(Number(values?.count))] ?? message.other);
    if (!values) return text;
    // Every second piece is a name.
    return splitTemplate(text).reduce((filled, piece, index) => {
      const value = index % 2 ? (values[piece] ?? "") : piece;
      return filled + (typeof value === "number" ? number(value) : value);
    });
  }

  const list: Translator["list"] = (items, type) => new Intl.ListFormat(locale, { type }).format(items);

  function few(items: string[]): string {
    const count = items.length - FEW;
    return list(count > 0 ? [...items.slice(0, FEW), translate("more", { count })] : items);
  }

  return Object.assign(translate, {
    dir: RIGHT_TO_LEFT.test(translate("details")) ? ("rtl" as const) : ("ltr" as const),
    list,
    few,
    relative: (seconds: number) =>
      seconds < 120
        ? relative(locale).format(seconds, "second")
        : relative(locale).format(Math.ceil(seconds / 60), "minute"),
    time: (instant: string, withDate: boolean) =>
      new Date(instant).toLocaleString(locale, {
        ...(withDate ? { month: "short", day: "numeric" } : { second: "2-digit" }),
        hour: "numeric",
        minute: "2-digit",
        timeZoneName: "short",
        timeZone,
      }),
  });
}
