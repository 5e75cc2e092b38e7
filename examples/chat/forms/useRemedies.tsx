import "./forms.css";
import type { ProblemHandlers } from "problem-ui";
import type { Settlement } from "problem-ui/core";
import { type ReactNode, useState } from "react";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";

/** A real app would open its sign-in, an access request or its billing page. `note` says that these do not. */
export function useRemedies(api: InvoicingClient): { handlers: ProblemHandlers; note: ReactNode } {
  const [simulated, setSimulated] = useState<string>();

  const simulate = (remedy: string) => async (): Promise<Settlement> => {
    await api.setFaults([]);
    setSimulated(remedy);
    return { status: "fixed" };
  };

  return {
    handlers: {
      sign_in: simulate("Signing in"),
      request_access: simulate("Asking for access"),
      fix_account: simulate("Adding credit"),
    },
    note: simulated && (
      <p role="note" className="simulated">
        {simulated} was simulated. The example has no accounts, so it just stopped its API from refusing.
      </p>
    ),
  };
}
