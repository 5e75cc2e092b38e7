import type { en } from "../locales/en.js";

/** One wording for each plural category that the language has. `{count}` picks among them. */
export type Plural = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** Every string that a person reads. It is plain data, so a Server Component can pass it down. */
export type Messages = { locale: string } & Record<MessageKey, string | Plural>;

export type MessageKey = Exclude<keyof typeof en, "locale">;
