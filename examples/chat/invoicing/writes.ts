import { z } from "zod";

export type Fields = Record<string, string | number>;

/** A route that creates one record. */
export interface Write {
  type: string;
  prefix: string;
  schema: z.ZodType<Fields>;
  summarise: (fields: Fields) => string;
  /** Its `invoiceId` must name an invoice that exists. */
  needsInvoice?: boolean;
}

// A card shows these messages, so every check has one that was written for a person.
const required = (message: string) => z.string(message).trim().min(1, message);

const customer = z.object({
  name: required("Enter the customer’s name."),
  email: z.email("Enter a whole email address."),
});

const invoice = z.object({
  customerId: required("Choose a customer."),
  quantity: z.number("Enter a number of days.").min(1, "Must be at least 1."),
  dueDate: z.iso
    .date({ error: "Write the date as 2027-03-31.", abort: true })
    .refine((date) => date >= "2027", "The books for that year are closed."),
});

const aboutInvoice = {
  schema: z.object({ invoiceId: required("Enter an invoice’s number.") }),
  summarise: ({ invoiceId }: Fields) => `${invoiceId}`,
};

export const WRITES: Record<string, Write> = {
  "POST /customers": {
    type: "Customer",
    prefix: "cus",
    schema: customer,
    summarise: ({ name }) => `${name}`,
  },
  "POST /invoices": {
    type: "Invoice",
    prefix: "inv",
    schema: invoice,
    summarise: ({ quantity, customerId }) =>
      `${quantity} ${quantity === 1 ? "day" : "days"} for ${customerId}`,
  },
  "POST /emails": { type: "Email", prefix: "eml", ...aboutInvoice },
  "POST /payments": { type: "Payment", prefix: "pay", needsInvoice: true, ...aboutInvoice },
  "POST /shipments": { type: "Shipment", prefix: "shp", needsInvoice: true, ...aboutInvoice },
};
