import type { Fault } from "./invoicing/faults.js";
import type { HabitName } from "./standIn/habits.js";

/** How the API fails, and what to try against it. */
export interface Scenario {
  name: string;
  /** What to do and what to watch. */
  guide: string;
  /** The same without the kit, where there is more to say than "press Retry". */
  plainGuide?: string;
  /** Waits in the message box. The person may type anything else. */
  prompt: string;
  /** Takes its place after the first reply. */
  followUp?: string;
  faults?: Fault[];
  habit?: HabitName;
  needsSecondTab?: boolean;
}

const INVOICE = "Invoice Acme for 3 days, due 31 March, and email it to ap@acme.example.";
const PAY = "Record the payment for INV-1007.";
const EMAIL_FAILS_ONCE: Fault[] = [{ route: "POST /emails", kind: "rate_limit" }];

export const FIRST_SCENARIOS = {
  partial: {
    name: "Partial work",
    guide:
      "Send the message. Its third step fails, so wait and continue: the records get one invoice, not two.",
    plainGuide:
      "Send the message, then press Retry. The tool starts from the top, and Acme gets a second invoice.",
    prompt: INVOICE,
    faults: [{ route: "POST /emails", kind: "rate_limit", seconds: 6 }],
  },
  timeout: {
    name: "Timeout after the write landed",
    guide:
      "Send the message. The payment is recorded but its answer is lost, so the card offers a check and no retry.",
    plainGuide:
      "Send the message. It looks as if it failed, so press Retry, and find two payments in the records.",
    prompt: PAY,
    faults: [{ route: "POST /payments", kind: "hang" }],
  },
  fields: {
    name: "Several bad fields",
    guide: "Send the message, then the correction that follows it. The customer from the first try is kept.",
    plainGuide:
      "Send the message, then the correction that follows it. The first try leaves a stray customer.",
    prompt: "Invoice Acme for 0 days, due at some point, and email it to ap@acme.example.",
    followUp: "Make it 3 days, due 31 March.",
  },
  secondCustomer: {
    name: "A second customer midway",
    guide: "Send both messages. Globex gets its own records, and Acme’s card waits until you continue it.",
    plainGuide:
      "Send both messages. Retry redoes only the last one, so Globex is billed twice and Acme gets no email.",
    prompt: INVOICE,
    followUp: "Now invoice Globex for 2 days, due 30 April, and email it to ap@globex.example.",
    faults: EMAIL_FAILS_ONCE,
  },
  repeat: {
    name: "A held repeat",
    guide: "Send the message. The model asks for the payment twice, and the second is held until you say so.",
    plainGuide: "Send the message. The model asks for the payment twice, and both are recorded.",
    prompt: PAY,
    habit: "forgetful",
  },
  secrets: {
    name: "Exception full of secrets",
    guide: "Send the message. The exception holds a made-up password, which only your terminal gets to see.",
    plainGuide: "Send the message. The exception’s made-up password reaches both the page and the model.",
    prompt: "Export the ledger for December.",
  },
} satisfies Record<string, Scenario>;

export const INTERRUPTIONS = {
  tabs: {
    name: "Two tabs",
    guide: "Send the message, then open a second tab and continue in both. Only one email is sent.",
    plainGuide: "Send the message, then open a second tab and press Retry in both. Count the invoices.",
    prompt: INVOICE,
    faults: EMAIL_FAILS_ONCE,
    needsSecondTab: true,
  },
  edit: {
    name: "An edited message",
    guide:
      "Send the message, then edit it to 5 days. The first invoice has gone out, so you are asked before another does.",
    plainGuide:
      "Send the message, then edit it to 5 days. The chat shows one invoice, and the records hold two.",
    prompt: INVOICE,
  },
  stop: {
    name: "Stop in mid-write",
    guide:
      "Send the message, and stop it or reload within five seconds. The card says which step is in doubt.",
    plainGuide:
      "Send the message, stop it within five seconds, and press Retry. The first invoice had already landed.",
    prompt: INVOICE,
    faults: [{ route: "POST /invoices", kind: "slow" }],
  },
  careless: {
    name: "A careless model",
    guide: "Send the message. The model calls the tool three times, and the records still hold one invoice.",
    plainGuide: "Send the message. The model calls the tool three times, and each call makes an invoice.",
    prompt: INVOICE,
    faults: EMAIL_FAILS_ONCE,
    habit: "careless",
  },
} satisfies Record<string, Scenario>;

export const OTHER_FAILURES = {
  field: {
    name: "One bad field",
    guide:
      "Send the message, then the correction that follows it. The card names the field, and offers no retry.",
    prompt: "Invoice Acme for 3 days, due 31 March, and email it to ap@acme.",
    followUp: "The address is ap@acme.example.",
  },
  permission: {
    name: "Missing permission",
    guide:
      "Send the message, then ask for access, which is simulated here. Only the email is sent afterwards.",
    prompt: INVOICE,
    faults: [{ route: "POST /emails", kind: "forbidden", times: 99 }],
  },
  credit: {
    name: "Out of credit",
    guide:
      "Send the message. This 429 offers no wait, and the model is not told of your bill. Adding credit is simulated.",
    prompt: INVOICE,
    faults: [{ route: "POST /emails", kind: "out_of_credit", times: 99 }],
  },
  delay: {
    name: "Rate limit with a delay",
    guide: "Send the message. The card counts down the API’s Retry-After, and sends nothing until you press.",
    prompt: "Which invoices are still open?",
    faults: [{ route: "GET /invoices", kind: "rate_limit", seconds: 7 }],
  },
  noDelay: {
    name: "Rate limit with no delay",
    guide: "Send the message. The API names no wait, so the card invents none and lets you try again.",
    prompt: PAY,
    faults: [{ route: "POST /payments", kind: "rate_limit" }],
  },
  choice: {
    name: "A choice for you",
    guide: "Send the message, and pick a customer on the card. The model is told not to choose for you.",
    prompt: INVOICE,
    faults: [{ route: "POST /customers", kind: "ambiguous", bodyHas: '"Acme"', times: 99 }],
  },
  pages: {
    name: "Four of ten pages fail",
    guide: "Send the message. The card says why each page failed, and the model still gets the other six.",
    prompt: "Compare the day rates on our ten suppliers’ price pages.",
  },
  malformed: {
    name: "Malformed call, then a business rule",
    guide:
      "Send the message, then its correction. The model’s own slip folds away, and the API’s refusal stays for you.",
    prompt: "Invoice Acme for 3 days, due 31 December 2026, and email it to ap@acme.example.",
    followUp: "Make it due 31 March 2027.",
    habit: "misnames",
  },
  budget: {
    name: "Budget spent",
    guide: "Send the message. The model keeps rewording a search that fails, until the guard stops it.",
    prompt: "Find the invoice for the spring workshop.",
    faults: [{ route: "GET /invoices", kind: "rate_limit", seconds: 30, times: 99 }],
    habit: "stubborn",
  },
  prerequisite: {
    name: "Prerequisite on an MCP server",
    guide:
      "Send the message. The warehouse wants payment first, and the card lets you have the model record it.",
    prompt: "Ship the order on INV-1007.",
  },
} satisfies Record<string, Scenario>;

export const SCENARIOS = { ...FIRST_SCENARIOS, ...INTERRUPTIONS, ...OTHER_FAILURES };

export type ScenarioId = keyof typeof SCENARIOS;
