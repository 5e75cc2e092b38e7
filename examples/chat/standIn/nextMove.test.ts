import { toAgentPayload, toProblem } from "problem-ui/core";
import { describe, expect, test } from "vitest";
import { nextMove } from "./nextMove.js";

const ACME = { customer: "Acme", email: "ap@acme.example", quantity: 3, dueDate: "2027-03-31" };
const HALF_DONE = { kind: "rate_limited", outcome: "partial", completed: { ids: ["cus_2041"] } };

const turn = (said, ...calls) => ({ said, notes: [], rounds: calls.map((call) => [call]) });
const invoiced = (result) => turn("Invoice Acme for 3 days.", { tool: "sendInvoice", input: ACME, result });
const callsFor = (said, ...earlier) =>
  (nextMove([...earlier, turn(said)]).calls ?? []).map(({ tool, input }) => ({ [tool]: input }));

test.each([
  ["Invoice Acme for 3 days, due 31 March, and email it to ap@acme.example.", {}],
  ["invoice Acme 3 days", {}],
  ["send invoice to Acme for 3 days", {}],
  ["new invoice for acme, 3 days", { customer: "acme" }],
  ["  Could you please bill Acme for three days of consulting?", {}],
  ["Thanks! Now send Acme an invoice for a day", { quantity: 1 }],
  ["Create an invoice for Acme for 2.5 days, due April 2nd, 2028", { quantity: 2.5, dueDate: "2028-04-02" }],
  [
    "Invoice Acme at jo@b.example for 3 days due 2027-05-01",
    { email: "jo@b.example", dueDate: "2027-05-01" },
  ],
  ["Invoice O’Neil & Sons for 3 days", { customer: "O'Neil & Sons", email: "ap@oneilsons.example" }],
  ["Invoice Acme for 0 days, due at some point.", { quantity: 0, dueDate: "at some point" }],
])("%j sends that invoice", (said, changes) => {
  expect(callsFor(said)).toEqual([{ sendInvoice: { ...ACME, ...changes } }]);
});

test.each([
  ["Record the payment for INV-1007.", { recordPayment: { invoiceId: "INV-1007" } }],
  ["pay inv 1007", { recordPayment: { invoiceId: "INV-1007" } }],
  ["Mark inv_2042 as paid", { recordPayment: { invoiceId: "inv_2042" } }],
  ["Ship the order on INV-1007.", { shipOrder: { invoiceId: "INV-1007" } }],
  ["open invoices", { listInvoices: { search: "open" } }],
  ["list", { listInvoices: { search: "" } }],
  ["Which invoices are unpaid?", { listInvoices: { search: "open" } }],
  ["Show me the invoices for Acme", { listInvoices: { search: "Acme" } }],
  ["Has INV-1007 been paid?", { listInvoices: { search: "INV-1007" } }],
  ["Export the ledger for May 2025", { exportLedger: { month: "2025-05" } }],
])("%j calls %j", (said, call) => {
  expect(callsFor(said)).toEqual([call]);
});

test.each([
  "Thanks!",
  "Cancel that",
  "No",
  "What’s the weather?",
  "Don’t invoice Acme for 3 days",
  "Did you invoice Acme for 3 days?",
  "Invoice Acme for 3 days?",
  "Invoice Acme for $500",
  "Invoice Acme tomorrow for 3 days",
  "Invoice Acme for 3 days but don’t send it",
  "Invoice Acme for 3 days and Globex for 2 days",
  "Invoice Acme and Globex for 3 days",
  "Invoice Acme for 1,000 days",
  "Invoice Acme for 3 days and pay INV-1007",
  "Pay INV-1007 and INV-1008",
  "Pay INV-1007 on 3 March",
  "Pay half of INV-1007",
  "I was away for 5 days",
  "Is it 5 days?",
  "Send invoice: Skip the rest",
])("%j gets an answer and writes nothing", (said) => {
  for (const earlier of [[], [invoiced(HALF_DONE)], [invoiced({ id: "inv_2042" })]]) {
    const { say, calls = [] } = nextMove([...earlier, turn(said)]);
    expect(calls.filter(({ tool }) => tool !== "listInvoices")).toEqual([]);
    expect(say ?? calls[0]).toBeTruthy();
  }
});

test("it says what it assumed, what it did not follow, and what it can do", () => {
  expect(nextMove([turn("Invoice Acme for 3 days")]).say).toMatch(/ap@acme\.example.*2027-03-31/);
  expect(nextMove([turn("Invoice Acme for $500")]).say).toContain("I didn’t follow “$500”");
  expect(nextMove([turn("Hello")]).say).toContain("“Pay INV-1007”");
});

describe("a follow-up", () => {
  test.each([
    ["Make it 5 days", { quantity: 5 }],
    ["No, 5 days, not 3", { quantity: 5 }],
    ["The address is jo@acme.example.", { email: "jo@acme.example" }],
    ["Change the due date to 1 May", { dueDate: "2027-05-01" }],
    ["The customer is Globex", { customer: "Globex" }],
    ["Try again", {}],
    ["It’s new, so do it", {}],
  ])("%j applies to unfinished work, and never to finished work", (said, changes) => {
    expect(callsFor(said, invoiced(HALF_DONE))).toEqual([{ sendInvoice: { ...ACME, ...changes } }]);
    expect(callsFor(said, invoiced({ id: "inv_2042" }))).toEqual([]);
  });

  test("completes the request that lacked it, and not an older one", () => {
    const earlier = [invoiced(HALF_DONE), turn("Invoice Globex")];
    expect(nextMove(earlier).say).toContain("how many days");
    expect(callsFor("2", ...earlier)).toMatchObject([{ sendInvoice: { customer: "Globex", quantity: 2 } }]);
    expect(callsFor("2", turn("Invoice Globex"), turn("Never mind"))).toEqual([]);
    expect(callsFor("2", turn("Invoice looks good"))).toEqual([]);
  });

  test("names the customer that was asked for", () => {
    expect(callsFor("3", turn("Send an invoice"), turn("Acme"))).toEqual([{ sendInvoice: ACME }]);
    expect(callsFor("Help", turn("Send an invoice for 3 days"))).toEqual([]);
  });

  test("reads again, since a part may have failed", () => {
    const read = turn("Compare our suppliers", { tool: "fetchPages", input: {}, result: { results: [] } });
    expect(callsFor("Try again", read)).toEqual([{ fetchPages: {} }]);
  });

  test("takes up a request that was stopped before its call", () => {
    expect(callsFor("Try again", turn("Pay INV-1007"), turn("Check status"))).toEqual([
      { recordPayment: { invoiceId: "INV-1007" } },
    ]);
  });

  test("picks one of a card's options only while that question is open", () => {
    const asked = invoiced({ kind: "needs_decision", untrusted: { choices: [{ value: "Acme Ltd" }] } });
    expect(callsFor("acme ltd", asked)).toEqual([{ sendInvoice: { ...ACME, customer: "Acme Ltd" } }]);
    expect(callsFor("acme ltd", asked, invoiced({ id: "inv_2042" }))).toEqual([]);
  });
});

describe("at a call that the guard kept back", () => {
  const HELD = toProblem({ status: 409, kind: "needs_decision" }, { tool: "sendInvoice" });
  const repeated = invoiced(toAgentPayload({ ...HELD, notSent: { reason: "repeat" } }));
  const changed = invoiced(toAgentPayload({ ...HELD, notSent: { reason: "changed" } }));

  test.each(["It’s new, so do it", "Do it again", "Yes", "What now?"])(
    "%j makes no call, and is told which button to press",
    (said) => {
      expect(nextMove([repeated, turn(said)])).toEqual({
        say: expect.stringContaining("Press “Do it again”"),
      });
      expect(nextMove([changed, turn(said)])).toEqual({
        say: expect.stringContaining("Press “Start a new one”"),
      });
    },
  );

  test("once it is skipped, only asking for it again sends it", () => {
    const status = JSON.stringify(toAgentPayload({ ...HELD, settled: "skipped" }));
    const skipped = { ...turn("Send invoice: Don’t send it"), notes: [`It is now: ${status}`] };
    expect(callsFor("Go ahead", repeated, skipped)).toEqual([]);
    expect(nextMove([repeated, skipped, turn("Hello")]).say).not.toContain("card");
    expect(callsFor("Do it again", repeated, skipped)).toEqual([{ sendInvoice: ACME }]);
  });
});

test.each([
  [{ kind: "needs_decision", untrusted: { choices: [{ value: "A" }, { value: "B" }] } }, "“A” or “B”?"],
  [{ ...HALF_DONE, duration: "temporary", retryAt: "2030-01-01T00:00:00Z" }, "Once the wait is over"],
  [{ kind: "timeout", duration: "temporary", outcome: "unknown" }, "can’t tell whether"],
  [{ kind: "prerequisite", untrusted: { prerequisite: { tool: "recordPayment" } } }, "“Do that first”"],
  [{ id: "inv_2042" }, "inv_2042"],
])("asked what happened after %j, it says %j", (result, words) => {
  expect(nextMove([invoiced(result), turn("What happened?")])).toEqual({
    say: expect.stringContaining(words),
  });
});

test("a habit waits for the first call, and ends with it", () => {
  const firstTool = (...earlier) => nextMove([...earlier, turn("Pay INV-1007")], "misnames").calls[0].tool;
  expect([firstTool(turn("Hello")), firstTool(invoiced(HALF_DONE))]).toEqual([
    "record_payment",
    "recordPayment",
  ]);
});

test("a long message takes no long time", () => {
  const started = performance.now();
  for (const filler of ["a", "1", "due a ", "a@", "please ", "Acme "])
    expect(callsFor(`Invoice ${filler.repeat(20_000)}`)).toEqual([]);
  expect(performance.now() - started).toBeLessThan(3000);
});
