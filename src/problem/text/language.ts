import { en } from "../locales/en.js";
import type { Messages } from "./messages.js";
import { createTranslator, type Translator } from "./translator.js";

/** The language of the person's text. It defaults to English. */
export interface Language {
  /** A whole locale, or only the messages to replace. */
  messages?: Partial<Messages>;
  /** For plurals, lists and times. Defaults to the locale of `messages`. */
  locale?: string;
  /** For fixed times. Defaults to the device's zone. */
  timeZone?: string;
}

export function translatorFor({ messages, locale, timeZone }: Language): Translator {
  return createTranslator(
    messages ? { ...en, ...messages } : en,
    locale ?? messages?.locale ?? en.locale,
    timeZone,
  );
}
