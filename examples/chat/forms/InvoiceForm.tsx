import { ProblemCard, ProblemProvider } from "problem-ui";
import { fieldErrors } from "problem-ui/core";
import { useProblemMutation } from "problem-ui/query";
import { type ReactElement, useState } from "react";
import { INVOICE_PLAN, type InvoiceInput } from "../invoicing/InvoicingClient.js";
import { DEFAULT_INVOICE, fieldAt, InvoiceFields } from "./InvoiceFields.js";
import { type FormProps, storedIn, useReportedPayload } from "./shared.js";
import { useRemedies } from "./useRemedies.js";

/** A write of three steps. */
export function InvoiceForm(props: FormProps): ReactElement {
  const { api, storageKey, initial } = props;
  const storage = storedIn<InvoiceInput>(storageKey);
  const [input, setInput] = useState(storage.saved?.input?.value ?? { ...DEFAULT_INVOICE, ...initial });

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

  return (
    <form
      className="flow"
      onSubmit={(event) => {
        event.preventDefault();
        send.mutate({ ...input, quantity: Number(input.quantity) });
      }}
    >
      <InvoiceFields input={input} onChange={setInput} errors={fieldErrors(send.problem)} />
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
      <ProblemProvider handlers={remedies.handlers} describeField={fieldAt}>
        <ProblemCard
          problem={send.problem}
          announce={!send.isRestored}
          handlers={{
            ...send.handlers,
            edit_input: ({ errors }) =>
              document.getElementById(fieldAt(errors?.[0]?.pointer)?.id ?? "")?.focus(),
          }}
        />
      </ProblemProvider>
    </form>
  );
}
