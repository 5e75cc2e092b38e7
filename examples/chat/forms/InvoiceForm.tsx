import { ProblemCard, ProblemProvider } from "problem-ui";
import { useProblemMutation } from "problem-ui/query";
import { type ReactElement, useState } from "react";
import { INVOICE_PLAN, type InvoiceInput } from "../invoicing/InvoicingClient.js";
import { remediesFor } from "./remedies.js";
import { type FormProps, storedIn, useReportedPayload } from "./shared.js";

const LABELS = { customer: "Customer", email: "Email", quantity: "Days", dueDate: "Due date" };
const DEFAULTS: InvoiceInput = {
  customer: "Acme",
  email: "ap@acme.example",
  quantity: 3,
  dueDate: "2027-03-31",
};

/** A write of three steps. */
export function InvoiceForm(props: FormProps): ReactElement {
  const { api, storageKey, initial } = props;
  const storage = storedIn<InvoiceInput>(storageKey);
  const [input, setInput] = useState(storage.saved?.input?.value ?? { ...DEFAULTS, ...initial });

  const send = useProblemMutation({
    effect: "write",
    operation: "Send invoice",
    plan: INVOICE_PLAN,
    mutationFn: (invoice: InvoiceInput, { step }) => api.sendInvoice(invoice, step),
    checkStatus: api.checkStatus,
    ...storage,
  });
  useReportedPayload(send.agentPayload, props);

  const idOf = (pointer = "/") => `${storageKey}-${pointer.slice(1)}`;
  const describeField = (pointer: string) => ({
    id: idOf(pointer),
    label: LABELS[pointer.slice(1) as keyof InvoiceInput],
  });

  return (
    <form
      className="flow"
      onSubmit={(event) => {
        event.preventDefault();
        send.mutate({ ...input, quantity: Number(input.quantity) });
      }}
    >
      {Object.entries(LABELS).map(([name, label]) => (
        <label key={name}>
          {label}
          <input
            id={idOf(`/${name}`)}
            value={input[name as keyof InvoiceInput]}
            onChange={({ target }) => setInput({ ...input, [name]: target.value })}
          />
        </label>
      ))}
      <p>
        <button type="submit">Send invoice</button>
        {send.isPending && (
          <button type="button" onClick={send.stop}>
            Stop
          </button>
        )}
        <output>{send.data && `Sent ${send.data.id}.`}</output>
      </p>
      <ProblemProvider handlers={remediesFor(api)} describeField={describeField}>
        <ProblemCard
          problem={send.problem}
          announce={!send.isRestored}
          handlers={{
            ...send.handlers,
            edit_input: ({ errors }) => document.getElementById(idOf(errors?.[0]?.pointer))?.focus(),
          }}
        />
      </ProblemProvider>
    </form>
  );
}
