import { ProblemCard } from "problem-ui";
import { useProblemMutation } from "problem-ui/query";
import type { ReactElement } from "react";
import { type FormProps, storedIn, useReportedPayload } from "./shared.js";
import { useRemedies } from "./useRemedies.js";

/** A single write that must never happen twice. */
export function PaymentForm(props: FormProps): ReactElement {
  const { api, storageKey, withoutChecker } = props;
  const pay = useProblemMutation({
    effect: "write",
    plan: ["Record payment"],
    mutationFn: (invoiceId: string, { step }) => api.recordPayment(invoiceId, step),
    checkStatus: withoutChecker ? undefined : api.checkStatus,
    // A real app would renew its token here.
    refreshAuth: async () => {},
    ...storedIn<string>(storageKey),
  });
  useReportedPayload(pay.agentPayload, props);
  const remedies = useRemedies(api);

  return (
    <div className="flow">
      <p>
        <button type="button" onClick={() => pay.mutate("INV-1007")}>
          Record payment for INV-1007
        </button>
        <output>{pay.isPending ? "Recording…" : pay.isSuccess && "Recorded."}</output>
      </p>
      {remedies.note}
      <ProblemCard
        problem={pay.problem}
        handlers={{ ...remedies.handlers, ...pay.handlers }}
        announce={!pay.isRestored}
      />
    </div>
  );
}
