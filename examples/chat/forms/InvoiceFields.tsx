import type { ReactElement } from "react";
import type { InvoiceInput } from "../invoicing/InvoicingClient.js";

/** `apiName` is the API's name for the field, which is not always the form's. */
const FIELDS = [
  { name: "customer", label: "Customer", apiName: "name" },
  { name: "email", label: "Email", apiName: "email" },
  { name: "quantity", label: "Days", apiName: "quantity" },
  { name: "dueDate", label: "Due date", apiName: "dueDate" },
] as const;

export const DEFAULT_INVOICE: InvoiceInput = {
  customer: "Acme",
  email: "ap@acme.example",
  quantity: 3,
  dueDate: "2027-03-31",
};

export function fieldAt(pointer: string | undefined): { id: string; label: string } | undefined {
  const field = FIELDS.find(({ name, apiName }) => pointer === `/${apiName}` || pointer === `/${name}`);
  return field && { id: `invoice-${field.name}`, label: field.label };
}

interface InvoiceFieldsProps {
  input: InvoiceInput;
  onChange: (input: InvoiceInput) => void;
  /** Messages by the API's name for the field. */
  errors?: Record<string, string>;
}

export function InvoiceFields({ input, onChange, errors = {} }: InvoiceFieldsProps): ReactElement[] {
  return FIELDS.map(({ name, label, apiName }) => (
    <label key={name}>
      {label}
      <input
        id={fieldAt(`/${name}`)?.id}
        {...(name === "quantity" && { type: "number", step: "any" })}
        aria-invalid={apiName in errors}
        value={input[name]}
        onChange={({ target }) => onChange({ ...input, [name]: target.value })}
      />
    </label>
  ));
}
