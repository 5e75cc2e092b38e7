import type { Fault } from "./invoicing/faults.js";

export interface ToolCall {
  tool: string;
  input: object;
}

/** What the person asks, how the API fails, and what the scripted model does about it. */
export interface Scenario {
  name: string;
  prompt: string;
  faults?: Fault[];
  /** The calls that the scripted model makes, a list for each of its turns, whatever their results. */
  calls: ToolCall[][];
  /** What the person might type to put things right, and the call that follows. */
  correction?: { text: string; call: ToolCall };
}

const invoice = { customer: "Acme", email: "ap@acme.example", quantity: 3, dueDate: "2027-03-31" };
const send = (changes: object = {}): ToolCall => ({ tool: "sendInvoice", input: { ...invoice, ...changes } });
const pay = (invoiceId = "INV-1007"): ToolCall => ({ tool: "recordPayment", input: { invoiceId } });
const list = (search: string): ToolCall => ({ tool: "listInvoices", input: { search } });
const ship: ToolCall = { tool: "shipOrder", input: { invoiceId: "INV-1007" } };
const prompt = "Invoice Acme for 3 days, due 31 March, and email it to ap@acme.example.";
const urls = Array.from({ length: 10 }, (_, index) => `https://suppliers.example.com/prices/${index + 1}`);

export const SCENARIOS = {
  partial: {
    name: "Partial work",
    prompt,
    faults: [{ route: "POST /emails", kind: "rate_limit", seconds: 6 }],
    calls: [[send()]],
  },
  timeout: {
    name: "Timeout after the write landed",
    prompt: "Record the payment for INV-1007.",
    faults: [{ route: "POST /payments", kind: "hang" }],
    calls: [[pay()]],
  },
  field: {
    name: "One bad field",
    prompt: "Invoice Acme for 3 days, due 31 March, and email it to ap@acme.",
    calls: [[send({ email: "ap@acme" })]],
    correction: { text: "The address is ap@acme.example.", call: send() },
  },
  fields: {
    name: "Several bad fields",
    prompt: "Invoice Acme for 0 days, due at some point, and email it to ap@acme.example.",
    calls: [[send({ quantity: 0, dueDate: "soon" })]],
    correction: { text: "Make it 3 days, due 31 March.", call: send() },
  },
  permission: {
    name: "Missing permission",
    prompt,
    faults: [{ route: "POST /emails", kind: "forbidden", times: 99 }],
    calls: [[send()]],
  },
  delay: {
    name: "Rate limit with a delay",
    prompt: "Which invoices are still open?",
    faults: [{ route: "GET /invoices", kind: "rate_limit", seconds: 7 }],
    calls: [[list("open")]],
  },
  noDelay: {
    name: "Rate limit with no delay",
    prompt: "Record the payment for INV-1007.",
    faults: [{ route: "POST /payments", kind: "rate_limit" }],
    calls: [[pay()]],
  },
  malformed: {
    name: "Malformed call, then a business rule",
    prompt: "Invoice Acme for 3 days, due 31 December 2026, and email it to ap@acme.example.",
    calls: [[{ ...send(), tool: "send_invoice" }], [send({ dueDate: "2026-12-31" })]],
    correction: { text: "Make it due 31 March 2027.", call: send() },
  },
  secrets: {
    name: "Exception full of secrets",
    prompt: "Export the ledger for December.",
    calls: [[{ tool: "exportLedger", input: { month: "2026-12" } }]],
  },
  stop: {
    name: "Stop in mid-write",
    prompt,
    faults: [{ route: "POST /invoices", kind: "slow" }],
    calls: [[send()]],
  },
  credit: {
    name: "Out of credit",
    prompt,
    faults: [{ route: "POST /emails", kind: "out_of_credit", times: 99 }],
    calls: [[send()]],
  },
  pages: {
    name: "Four of ten pages fail",
    prompt: "Compare the day rates on our ten suppliers’ price pages.",
    calls: [[{ tool: "fetchPages", input: { urls } }]],
  },
  choice: {
    name: "A choice for you",
    prompt,
    faults: [{ route: "POST /customers", kind: "ambiguous" }],
    calls: [[send()]],
  },
  budget: {
    name: "Budget spent",
    prompt: "Find the invoice for the spring workshop.",
    faults: [{ route: "GET /invoices", kind: "rate_limit", seconds: 30, times: 99 }],
    calls: ["spring workshop", "workshop", "spring", "training", "seminar", "course", "event"].map((term) => [
      list(term),
    ]),
  },
  prerequisite: {
    name: "Prerequisite on an MCP server",
    prompt: "Ship the order on INV-1007.",
    calls: [[ship]],
  },
  careless: {
    name: "A careless model",
    prompt,
    faults: [{ route: "POST /emails", kind: "rate_limit" }],
    calls: [[send(), send()], [send({ customer: "ACME" })]],
  },
} satisfies Record<string, Scenario>;

export type ScenarioId = keyof typeof SCENARIOS;

/** What the scripted model calls when the person asks it to do the prerequisite. */
export const PREREQUISITE_CALLS: ToolCall[][] = [[pay()], [ship]];
