import type { MessageKey, Messages } from "./messages.js";

type Values = Record<string, string | number>;

/** Looks up a message and fills in its `{names}`. Its methods format values in the same locale. */
export interface Translator {
  (key: MessageKey, values?: Values): string;
  list(items: string[], type?: Intl.ListFormatType): string;
  /** "in 28 seconds" */
  relative(seconds: number): string;
  /** A time and its zone, with the date when asked. */
  time(instant: string, withDate: boolean): string;
}

/** `Intl` objects are slow to make, and most cards need few of them. */
function lazy<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= create();
    return value;
  };
}

export function createTranslator(messages: Messages, locale: string, timeZone?: string): Translator {
  const plurals = lazy(() => new Intl.PluralRules(locale));
  const numbers = lazy(() => new Intl.NumberFormat(locale));
  const relative = lazy(() => new Intl.RelativeTimeFormat(locale));

  function translate(key: MessageKey, values?: Values): string {
    const message = messages[key];
    const text =
      typeof message === "string"
        ? message
        : (message[plurals().select(Number(values?.count))] ?? message.other);
    if (!values) return text;
    return text.replace(/{(\w+)}/g, (_, name: string) => {
      const value = values[name] ?? "";
      return typeof value === "number" ? numbers().format(value) : value;
    });
  }

  return Object.assign(translate, {
    list: (items: string[], type?: Intl.ListFormatType) =>
      new Intl.ListFormat(locale, { type }).format(items),
    relative: (seconds: number) =>
      seconds < 120
        ? relative().format(seconds, "second")
        : relative().format(Math.ceil(seconds / 60), "minute"),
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
