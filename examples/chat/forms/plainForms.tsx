import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import type { InvoiceInput } from "../invoicing/InvoicingClient.js";
import { plainSteps } from "../invoicing/plainSteps.js";
import { DEFAULT_INVOICE, InvoiceFields } from "./InvoiceFields.js";
import { describeInvoices, type Invoices } from "./InvoiceList.js";
import type { FormProps } from "./shared.js";

// The three forms on React Query alone, with its default options.

const ErrorText = ({ error }: { error: Error | null }): ReactElement | null =>
  error && (
    <p role="alert" className="error">
      {error.message}
    </p>
  );

export function PlainInvoiceForm({ api, initial }: FormProps): ReactElement {
  const [input, setInput] = useState({ ...DEFAULT_INVOICE, ...initial });
  const send = useMutation({ mutationFn: (invoice: InvoiceInput) => api.sendInvoice(invoice, plainSteps()) });

  return (
    <form
      className="flow"
      onSubmit={(event) => {
        event.preventDefault();
        if (!send.isPending) send.mutate({ ...input, quantity: Number(input.quantity) });
      }}
    >
      <InvoiceFields input={input} onChange={setInput} />
      <p>
        <button type="submit">Send invoice</button>
        <output>{send.isPending ? "Sending…" : send.data && `Sent ${send.data.id}.`}</output>
      </p>
      <ErrorText error={send.error} />
    </form>
  );
}

export function PlainPaymentForm({ api }: FormProps): ReactElement {
  const pay = useMutation({ mutationFn: (invoiceId: string) => api.recordPayment(invoiceId, plainSteps()) });

  return (
    <div className="flow">
      <p>
        <button type="button" onClick={() => pay.isPending || pay.mutate("INV-1007")}>
          Record payment for INV-1007
        </button>
        <output>{pay.isPending ? "Recording…" : pay.isSuccess && "Recorded."}</output>
      </p>
      <ErrorText error={pay.error} />
    </div>
  );
}

export function PlainInvoiceList({ api, storageKey }: FormProps): ReactElement {
  const list = useQuery({
    queryKey: ["invoices", storageKey],
    async queryFn(): Promise<Invoices> {
      const response = await api.get("/invoices");
      if (!response.ok) throw new Error(`Request failed with status ${response.status}`);
      return response.json();
    },
  });

  return (
    <div className="flow">
      <p>
        <output>{list.isFetching ? "Loading…" : describeInvoices(list.data)}</output>
      </p>
      <ErrorText error={list.error} />
    </div>
  );
}
