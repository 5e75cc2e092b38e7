import type { Fields } from "./writes.js";

/** A record, and the values that it was created with. */
export interface Entry {
  record: { id: string; type: string };
  fields: Fields;
}

export interface ListedInvoice {
  number: string;
  customer: string;
  total: string;
  status: "open" | "paid";
}

const DAY_RATE = 400;
const euros = new Intl.NumberFormat("en", { style: "currency", currency: "EUR", maximumFractionDigits: 0 });

/** Every workspace begins with this one, so that there is something to list and to pay. */
const FIRST_INVOICE = { number: "INV-1007", customer: "Initech", days: 3 };

/** The invoices whose number, customer or status holds the search. */
export function listInvoices(entries: Entry[], search = ""): ListedInvoice[] {
  const ofType = (type: string) => entries.filter(({ record }) => record.type === type);
  const names = new Map<unknown, unknown>(
    ofType("Customer").map(({ record, fields }) => [record.id, fields.name]),
  );
  const paid = new Set(ofType("Payment").map(({ fields }) => fields.invoiceId));
  const created = ofType("Invoice").map(({ record, fields }) => ({
    number: record.id,
    customer: String(names.get(fields.customerId)),
    days: Number(fields.quantity),
  }));

  return [FIRST_INVOICE, ...created]
    .map(({ number, customer, days }): ListedInvoice => {
      return {
        number,
        customer,
        total: euros.format(days * DAY_RATE),
        status: paid.has(number) ? "paid" : "open",
      };
    })
    .filter(({ number, customer, status }) =>
      `${number} ${customer} ${status}`.toLowerCase().includes(search.toLowerCase()),
    );
}

/** The IDs of the records that say the same as an earlier one, even if by way of a copy of its customer. */
export function findDuplicates(entries: Entry[]): string[] {
  const firstWith = new Map<string, string>();
  const originals = new Map<unknown, string>();
  const duplicates: string[] = [];
  for (const { record, fields } of entries) {
    const values = Object.values(fields).map((value) => originals.get(value) ?? value);
    const content = JSON.stringify([record.type, values]).toLowerCase();
    const original = firstWith.get(content);
    if (original) originals.set(record.id, original);
    else firstWith.set(content, record.id);
    // Each invoice brings its own customer record, so a second one of those is no mistake by itself.
    if (original && record.type !== "Customer") duplicates.push(record.id);
  }
  return duplicates;
}
