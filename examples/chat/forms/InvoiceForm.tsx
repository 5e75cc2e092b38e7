import { ProblemCard, ProblemProvider } from "problem-ui";
import { useProblemMutation } from "problem-ui/query";
import { type ReactElement, useState } from "react";
import { INVOICE_PLAN, type InvoiceInput } from "../invoicing/InvoicingClient.js";
import { type FormProps, storedIn, useReportedPayload } from "./shared.js";
import { useRemedies } from "./useRemedies.js";

/** `pointer` is the API's name for the field, which is not always the form's. */
const FIELDS = [
  { name: "customer", label: "Customer", pointer: "/name" },
  { name: "email", label: "Email", pointer: "/email" },
  { name: "quantity", label: "Days", pointer: "/quantity" },
  { name: "dueDate", label: "Due date", pointer: "/dueDate" },
] as const;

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
  const remedies = useRemedies(api);

  function describeField(pointer: string | undefined): { id: string; label: string } | undefined {
    const field = FIELDS.find((field) => field.pointer === pointer || `/${field.name}` === pointer);
    return field && { id: `${storageKey}-${field.name}`, label: field.label };
  }

  return (
    <form
      className="flow"
      onSubmit={(event) => {
        event.preventDefault();
        send.mutate({ ...input, quantity: Number(input.quantity) });
      }}
    >
      {FIELDS.map(({ name, label, pointer }) => (
        <label key={name}>
          {label}
          <input
            id={describeField(pointer)?.id}
            {...(name === "quantity" && { type: "number", step: "any" })}
            value={input[name]}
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
        <output>{send.isPending ? "Sending…" : send.data && `Sent ${send.data.id}.`}</output>
      </p>
      {remedies.note}
      <ProblemProvider handlers={remedies.handlers} describeField={describeField}>
        <ProblemCard
          problem={send.problem}
          announce={!send.isRestored}
          handlers={{
            ...send.handlers,
            edit_input: ({ errors }) =>
              document.getElementById(describeField(errors?.[0]?.pointer)?.id ?? "")?.focus(),
          }}
        />
      </ProblemProvider>
    </form>
  );
}
