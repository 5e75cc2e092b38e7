import { describe, expect, test } from "vitest";
import type { MessageKey, Messages, Plural } from "../text/messages.js";
import { createTranslator } from "../text/translator.js";
import { ar } from "./ar.js";
import { de } from "./de.js";
import { en } from "./en.js";
import { es } from "./es.js";
import { fr } from "./fr.js";
import { ja } from "./ja.js";
import { zhHans } from "./zh-Hans.js";

const TRANSLATIONS: Messages[] = [de, es, fr, ja, zhHans, ar];
const KEYS = Object.keys(en).filter((key) => key !== "locale") as MessageKey[];

/** Messages that a language really does spell as English does. */
const SAME_AS_ENGLISH: Record<string, MessageKey[]> = {
  de: ["details", "label.code", "label.status", "label.tool", "chat.about"],
  es: ["chat.about"],
  fr: ["badge.permanent", "label.code", "label.type", "label.instance"],
  ar: ["chat.about"],
};

/** These may spell their number out, as in "Tried once". */
const SPELLED_OUT = ["zero", "one", "two"];

const formsOf = (message: string | Plural): Plural =>
  typeof message === "string" ? { other: message } : message;

const namesIn = (text: string): Set<string> => new Set(text.match(/{[^}]*}/g));

describe.each([en, ...TRANSLATIONS])("$locale", (messages: Messages) => {
  test("has every key and no other", () => {
    expect(Object.keys(messages).sort()).toEqual(Object.keys(en).sort());
  });

  test("uses the same {names} as English in every form", () => {
    for (const key of KEYS) {
      for (const [category, text] of Object.entries(formsOf(messages[key]))) {
        const names = namesIn(text);
        if (SPELLED_OUT.includes(category)) names.add("{count}");
        expect(text.trim(), key).not.toBe("");
        expect(names, `${key}.${category}`).toEqual(namesIn(formsOf(en[key]).other));
      }
    }
  });

  test("gives each plural every category that the language has", () => {
    const { pluralCategories } = new Intl.PluralRules(messages.locale).resolvedOptions();
    for (const key of KEYS.filter((key) => typeof messages[key] !== "string")) {
      expect(new Set(Object.keys(messages[key])), key).toEqual(new Set(pluralCategories));
    }
  });
});

test.each(TRANSLATIONS)("$locale leaves nothing in English", (messages) => {
  const same = KEYS.filter((key) => {
    const english = Object.values(formsOf(en[key]));
    return Object.values(formsOf(messages[key])).some((text) => english.includes(text));
  });
  expect(same).toEqual(SAME_AS_ENGLISH[messages.locale] ?? []);
});

test.each([
  [1, "عنصر واحد"],
  [2, "عنصران"],
  [3, "3 عناصر"],
  [11, "11 عنصرًا"],
  [100, "100 عنصر"],
])("Arabic counts %i items in its own form", (count, text) => {
  expect(createTranslator(ar, "ar-u-nu-latn")("steps.group", { count })).toBe(text);
});
