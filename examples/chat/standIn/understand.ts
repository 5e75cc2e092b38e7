import { MONTHS, NAME, readValues, toIsoMonth, type Values } from "./readValues.js";
import type { ToolCall } from "./transcript.js";

export type WriteTool = "sendInvoice" | "recordPayment" | "shipOrder";

/** What the person wants. */
export type Wish =
  | { to: "write"; tool: WriteTool; values: Values }
  | { to: "read"; call: ToolCall }
  | { to: "correct"; values: Values }
  | { to: "thank" | "ask" | "cancel" | "goOn" | "repeat" }
  | { to: "unknown"; words?: string };

const anyOf = (...patterns: string[]): string => `(?:${patterns.join("|")})`;
const opensWith = (pattern: string): RegExp => new RegExp(`^${pattern}`, "iu");
const isWholly = (pattern: string): RegExp => opensWith(`${pattern}(?:,? please)?[.!?]*$`);

const POLITE_QUESTION = "(?:can|could|would|will) you";
const COURTESY = anyOf(
  "hi|hello|hey|ok|okay|yes|no|oops|sorry|great|thanks|thank you",
  "please|now|also|then|and|actually|let's",
  "i(?: want|'d like| need)(?: you)? to",
  POLITE_QUESTION,
);
const COURTESIES = opensWith(`(?:${COURTESY}[,.!]* )+`);

const TO_INVOICE = anyOf(
  "(?:send|create|make|raise|issue)(?: an?| another)?(?: new)? invoice(?: to| for)?",
  "new invoice(?: to| for)?",
  "invoice|bill",
);

/** A write needs its verb at the start, so "Did you invoice Acme?" and "Don't pay it" are not writes. */
const WRITES: [WriteTool, RegExp][] = [
  ["sendInvoice", opensWith(`${TO_INVOICE}\\b(?: ${NAME})?`)],
  ["sendInvoice", opensWith(`send ${NAME} an invoice\\b`)],
  ["recordPayment", /^(?:pay|record (?:the |a )?payment|mark(?= .* paid\b))\b/i],
  ["shipOrder", /^ship\b/i],
];

const THANKS = /^\s*(?:thanks|thank you|cheers)\b/i;
const CANCEL = /^(?:cancel|stop|undo|delete|abort|skip|never ?mind|forget|don't|do not|no[.!]*$)/i;
const ASKS_TO_SEE = /^(?:list|show|find|search|see|which|what|is|are|has|have|was|did|any|how many)\b/i;
const ASKS_FOR_NEWS = isWholly(
  anyOf(
    "what happened|what went wrong|what now|why(?: not)?",
    "did (?:it|that) (?:work|go through)",
    "(?:check )?(?:the )?status",
  ),
);
const REPEAT = isWholly("(?:do|send|pay) (?:it|that) again");
const GO_ON = isWholly(
  anyOf(
    "try again|retry|resume|go on|go ahead|carry on|continue(?: with the rest)?",
    "finish(?: it| the rest| the reply)?",
    "it's fixed(?: now)?",
    "(?:it's new,? (?:so )?)?(?:do|send) it",
  ),
);

const PRICE_PAGES = Array.from(
  { length: 10 },
  (_, index) => `https://suppliers.example.com/prices/${index + 1}`,
);

function readingIn(text: string): ToolCall | undefined {
  if (/\bsuppliers?\b/i.test(text)) return { tool: "fetchPages", input: { urls: PRICE_PAGES } };

  const month = MONTHS.find((name) => text.toLowerCase().includes(name));
  if (/^export\b/i.test(text) && month) {
    const year = /\b\d{4}\b/.exec(text)?.[0] ?? "2026";
    return { tool: "exportLedger", input: { month: toIsoMonth(month, year) } };
  }

  const isAboutInvoices = /\binvoices?\b|\binv[-_]\d|^list[.!]?$/i.test(text);
  if (!(ASKS_TO_SEE.test(text) && isAboutInvoices) && !/\binvoices[.!?]*$/i.test(text)) return;
  const status = /\b(?:open|unpaid)\b/i.test(text) ? "open" : /\bpaid\b/i.exec(text)?.[0];
  const subject = /\binvoices? (?:for|of|to) (?:the )?([^.!?]+)/i.exec(text)?.[1];
  return {
    tool: "listInvoices",
    input: { search: readValues(text).values.invoiceId ?? subject ?? status ?? "" },
  };
}

/** Not "Acme tomorrow", nor the "looks good" of "Invoice looks good". */
const isName = (words: string, { quantity }: Values): boolean =>
  /^\p{Lu}/u.test(words) ? !/ \p{Ll}/u.test(words) : quantity !== undefined;

function writingIn(text: string): Wish | undefined {
  for (const [tool, verb] of WRITES) {
    const match = verb.exec(text);
    if (!match) continue;
    const { values, unknownWords } = readValues(text.slice(match[0].length));
    if (unknownWords) return { to: "unknown", words: unknownWords };
    const customer = match.groups?.name;
    if (!customer) return { to: "write", tool, values };
    return isName(customer, values)
      ? { to: "write", tool, values: { customer, ...values } }
      : { to: "unknown", words: customer };
  }
}

/** Reads a few plain requests. It asks for a write only when it has understood every word. */
export function understand(said: string): Wish {
  const text = said.replaceAll("’", "'").replace(/\s+/g, " ").trim().replace(COURTESIES, "");
  const isQuestion = text.endsWith("?") && !new RegExp(POLITE_QUESTION, "i").test(said);

  if (CANCEL.test(text)) return { to: "cancel" };
  if (ASKS_FOR_NEWS.test(text)) return { to: "ask" };
  const call = readingIn(text);
  if (isQuestion) return call ? { to: "read", call } : { to: "unknown" };
  if (GO_ON.test(text)) return { to: "goOn" };
  if (REPEAT.test(text)) return { to: "repeat" };

  const writing = writingIn(text);
  if (writing) return writing;
  if (call) return { to: "read", call };
  const { values, unknownWords } = readValues(text);
  if (Object.keys(values).length > 0 && !unknownWords) return { to: "correct", values };
  return { to: THANKS.test(said) && !/\d/.test(said) ? "thank" : "unknown" };
}
