import type { ListedInvoice } from "../invoicing/reports.js";
import { type Result, wasSkipped } from "./transcript.js";
import { BUDGET_SPENT, wayOn } from "./wayOn.js";

function reportInvoices(invoices: ListedInvoice[]): string {
  if (invoices.length === 0) return "I found no such invoice.";
  return invoices
    .map(({ number, customer, total, status }) => `${number} (${customer}, ${total}) is ${status}.`)
    .join(" ");
}

function reportPages(pages: NonNullable<Result["results"]>): string {
  const prices = pages.flatMap(({ text }) => text ?? []);
  return `I could read ${prices.length} of the ${pages.length} pages. They charge ${[...new Set(prices)].join(" or ")}.`;
}

function whatHappened(result: Result): string {
  const { outcome, code, next = "", completed } = result;
  const made = completed?.ids.join(", ");
  if (wasSkipped(result)) return "All right, I’ll leave that.";
  if (outcome === "completed") return `That went through${made ? ` (${made})` : ""}, so I won’t do it again.`;
  if (outcome === "unknown") return "I can’t tell whether that went through, so I won’t send it again yet.";
  if (code === BUDGET_SPENT) return "I tried several times without luck, so I have stopped.";
  if (next.includes("not sent")) return "That call was not sent.";
  return `I couldn’t finish that.${made ? ` What I already made is kept: ${made}.` : ""}`;
}

const reportProblem = (result: Result): string => [whatHappened(result), wayOn(result)].join(" ").trim();

/** Tells the person what a call gave. */
export function reportResult(result: Result): string {
  const { invoices, results: pages, id } = result.result ?? result;
  if (result.errorText !== undefined) return "Sorry, that didn’t work.";
  if (result.problem?.outcome === "completed") return "That was already done, so I didn’t do it again.";
  if (invoices) return reportInvoices(invoices);
  if (pages) return reportPages(pages);
  if (result.kind) return reportProblem(result);
  return id ? `Done. Its ID is ${id}.` : "Done.";
}

/** Tells the person where a call stands after a choice on its card that sent nothing. */
export function reportStatus(status: Result): string {
  const { outcome, recovery, duration, next = "" } = status;
  const isOpen =
    (outcome === "partial" || outcome === "not_started") && !wasSkipped(status) && !next.includes("not sent");
  if (isOpen && recovery === "correct_input") return "What should the values be?";
  if (isOpen && duration !== "permanent") return "The rest is ready to go when you are.";
  return reportProblem(status);
}
