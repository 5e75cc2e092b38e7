import "./forms.css";
import type { ProblemHandlers } from "problem-ui";
import type { Settlement } from "problem-ui/core";
import { type ReactNode, useState } from "react";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";

/** The example has no accounts, so these only stop the API from failing. `note` owns up to that. */
export function useRemedies(api: InvoicingClient): { handlers: ProblemHandlers; note: ReactNode } {
  const [skipped, setSkipped] = useState<string>();

  const simulate = (realRemedy: string) => async (): Promise<Settlement> => {
    await api.setFaults([]);
    setSkipped(realRemedy);
    return { status: "fixed" };
  };

  return {
    handlers: {
      sign_in: simulate("open its sign-in page"),
      request_access: simulate("ask an administrator"),
      fix_account: simulate("open its billing page"),
    },
    note: skipped && (
      <p role="note" className="simulated">
        That remedy was simulated. A real app would {skipped}; the example just stopped its API from refusing.
      </p>
    ),
  };
}
