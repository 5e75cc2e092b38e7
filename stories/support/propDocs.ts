import type { ArgTypes } from "@storybook/react-vite";
import type { ProblemCardProps, ProblemProviderProps, ProblemRootProps, ProblemViewProps } from "problem-ui";
import type { ComponentProps } from "react";
import { LOCALES } from "./locales.js";
import { SIMULATED } from "./useSimulation.js";

// Storybook's own extraction misses inherited props. The compiler asks for a row here whenever a prop is added.

type Row = ArgTypes[string];
type Internal = "reader" | "isReading";
type Rows<Props> = Record<Exclude<keyof Props, keyof ComponentProps<"div"> | Internal>, Row>;

export function row(type: string, description: string, control: Row["control"], fallback?: string): Row {
  return {
    description,
    control,
    table: { type: { summary: type }, defaultValue: fallback ? { summary: fallback } : undefined },
  };
}

function choice(options: (string | number)[], description: string, fallback: string): Row {
  const type = options.map((option) => JSON.stringify(option)).join(" | ");
  return { ...row(type, description, "inline-radio", fallback), options };
}

const handlers = (description: string): Row => ({
  ...row(
    "ProblemHandlers",
    `${description} An action with no handler is a link or a sentence of advice. Here each one is simulated.`,
    "inline-check",
  ),
  options: SIMULATED,
});

export const className = row("string", "Passes through, like every native prop and `ref`.", "text");

export const ROOT_PROPS = {
  problem: row(
    "Problem",
    "A Problem that one of the readers made. Here the value goes through `toProblem`.",
    "object",
  ),
  handlers: handlers("What the buttons do."),
  state: choice(
    ["open", "blocked", "past", "resolved"],
    "`blocked` locks the actions while a reply streams. `past` and `resolved` fold the card.",
    '"open"',
  ),
  announce: row(
    "boolean",
    "Set `false` for restored history, so that screen readers do not hear it as news.",
    "boolean",
    "true",
  ),
  statusChecked: row(
    "boolean",
    "A status check has already settled nothing, so the card asks the person too.",
    "boolean",
    "false",
  ),
  readOnly: row(
    "boolean",
    "For a shared or archived view: the card shows everything, and offers nothing.",
    "boolean",
    "false",
  ),
  headingLevel: choice(
    [1, 2, 3, 4, 5, 6],
    "The level of the title in the page’s outline. It does not change the look.",
    "3",
  ),
  unstyled: row(
    "boolean",
    "Leaves out the kit’s look, so that your own classes decide it.",
    "boolean",
    "false",
  ),
} satisfies Rows<ProblemRootProps>;

export const VIEW_PROPS = {
  ...ROOT_PROPS,
  variant: choice(
    ["card", "banner"],
    "A banner is one wide row, for the top of a page or the end of a chat.",
    '"card"',
  ),
} satisfies Rows<ProblemViewProps>;

export const CARD_PROPS = {
  ...VIEW_PROPS,
  problem: row("unknown", "Whatever was thrown, returned or fetched. A falsy value shows nothing.", "object"),
  context: row(
    "ReadContext",
    'What you know about the call, such as `{ effect: "read", operation: "Load invoices" }`.',
    "object",
  ),
} satisfies Rows<ProblemCardProps>;

export const PROVIDER_PROPS = {
  handlers: handlers("Handlers for every card below. A card’s own come first."),
  messages: {
    ...row("Partial<Messages>", "A whole locale, or only the messages to replace.", "select", "English"),
    options: Object.keys(LOCALES),
  },
  locale: {
    ...row("string", "For plurals, lists and times.", "select", "That of `messages`"),
    options: ["en-US", "en-GB", "de-CH", "ar-EG"],
  },
  timeZone: {
    ...row("string", "For fixed times.", "select", "The device’s"),
    options: ["UTC", "America/New_York", "Asia/Tokyo"],
  },
  announce: row(
    "boolean",
    'Set `false` inside your own live region, such as `role="log"`.',
    "boolean",
    "true",
  ),
  countdown: row("boolean", "Set `false` to show every wait as a fixed time.", "boolean", "true"),
  describeField: row(
    "(pointer) => { label?, id? }",
    "Your own name for the field at a JSON Pointer, and the `id` of its input to link to.",
    "boolean",
  ),
} satisfies Rows<ProblemProviderProps>;
