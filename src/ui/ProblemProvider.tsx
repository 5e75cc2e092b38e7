"use client";

import { createContext, type ReactElement, type ReactNode, useContext, useMemo } from "react";
import type { ProblemHandlers } from "../problem/handlers.js";
import { en } from "../problem/locales/en.js";
import type { DescribeField } from "../problem/text/fieldWording.js";
import { type Language, translatorFor } from "../problem/text/language.js";
import type { Messages } from "../problem/text/messages.js";
import type { Translator } from "../problem/text/translator.js";

interface Options extends Language {
  /** Handlers for every card below. A card's own come first. */
  handlers?: ProblemHandlers;
  /** Set `false` inside your own live region, such as `role="log"`. Defaults to `true`. */
  announce?: boolean;
  /** Set `false` to show every wait as a fixed time. Defaults to `true`. */
  countdown?: boolean;
  /** Your own name for the field at a JSON Pointer, and the `id` of its input to link to. */
  describeField?: DescribeField;
}

export interface ProblemProviderProps extends Options {
  children?: ReactNode;
}

export interface Settings extends Options {
  messages: Messages;
  t: Translator;
}

const SettingsContext = createContext<Settings>({ messages: en, t: translatorFor({}) });

export const useSettings = (): Settings => useContext(SettingsContext);

/** Shares handlers, messages and locale among cards. It is optional, and it can be nested. */
export function ProblemProvider(props: ProblemProviderProps): ReactElement {
  const outer = useSettings();
  const {
    handlers,
    messages,
    locale = messages?.locale ?? outer.locale,
    timeZone = outer.timeZone,
    announce = outer.announce,
    countdown = outer.countdown,
    describeField = outer.describeField,
  } = props;

  const language = useMemo(() => {
    const merged = { ...outer.messages, ...messages };
    return { locale, timeZone, messages: merged, t: translatorFor({ messages: merged, locale, timeZone }) };
  }, [outer.messages, messages, locale, timeZone]);

  const settings = useMemo(
    () => ({ ...language, handlers: { ...outer.handlers, ...handlers }, announce, countdown, describeField }),
    [language, outer.handlers, handlers, announce, countdown, describeField],
  );

  return <SettingsContext.Provider value={settings}>{props.children}</SettingsContext.Provider>;
}
