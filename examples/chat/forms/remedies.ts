import type { ProblemHandlers } from "problem-ui";
import type { Settlement } from "problem-ui/core";
import type { InvoicingClient } from "../invoicing/InvoicingClient.js";

/** In a real app these would open a sign-in, an access request or a billing page. Here they mend the API. */
export function remediesFor(api: InvoicingClient): ProblemHandlers {
  async function mend(): Promise<Settlement> {
    await api.setFaults([]);
    return { status: "fixed" };
  }
  return { sign_in: mend, request_access: mend, fix_account: mend };
}
