import type { ComponentType } from "react";
import type { Fault } from "../invoicing/faults.js";
import { InvoiceForm } from "./InvoiceForm.js";
import { InvoiceList } from "./InvoiceList.js";
import { PaymentForm } from "./PaymentForm.js";
import { PlainInvoiceForm, PlainInvoiceList, PlainPaymentForm } from "./plainForms.js";
import type { FormProps } from "./shared.js";

export interface Flow {
  name: string;
  /** What to do and what to watch. */
  guide: string;
  Form: ComponentType<FormProps>;
  /** The same without the kit. */
  plainGuide: string;
  PlainForm: ComponentType<FormProps>;
  props?: Partial<FormProps>;
  faults?: Fault[];
}

const PAYS_TWICE =
  "Record the payment. It looks as if it failed, so record it again, and find two payments in the records.";

export const FLOWS = {
  resume: {
    name: "Rate limit after two records",
    guide:
      "Send the invoice, wait, and continue. Only the email is sent again, even if you reload in between.",
    Form: InvoiceForm,
    plainGuide:
      "Send the invoice, then send it again. The mutation starts from the top, and Acme gets a second invoice.",
    PlainForm: PlainInvoiceForm,
    faults: [{ route: "POST /emails", kind: "rate_limit", seconds: 4 }],
  },
  correct: {
    name: "Validation at step two",
    guide:
      "Send the invoice, correct the days, and send it again. Finishing the earlier one keeps its customer.",
    Form: InvoiceForm,
    plainGuide:
      "Send the invoice, correct the days, and send it again. The first try leaves a stray customer.",
    PlainForm: PlainInvoiceForm,
    props: { initial: { quantity: 0 } },
  },
  permission: {
    name: "No permission to send",
    guide:
      "Send the invoice, then ask for access, which is simulated here. Only the email is sent afterwards.",
    Form: InvoiceForm,
    plainGuide:
      "Send the invoice twice. Nothing says that trying again won’t help, and each try makes another invoice.",
    PlainForm: PlainInvoiceForm,
    faults: [{ route: "POST /emails", kind: "forbidden", times: 99 }],
  },
  credit: {
    name: "No credit left",
    guide: "Send the invoice. This 429 offers no wait, since waiting won’t help. Adding credit is simulated.",
    Form: InvoiceForm,
    plainGuide:
      "Send the invoice twice. This 429 looks like one to wait out, and each try makes another invoice.",
    PlainForm: PlainInvoiceForm,
    faults: [{ route: "POST /emails", kind: "out_of_credit", times: 99 }],
  },
  slow: {
    name: "A slow step to stop",
    guide:
      "Send the invoice, and stop it or reload within five seconds. The card says which step is in doubt.",
    Form: InvoiceForm,
    plainGuide:
      "Send the invoice, reload within five seconds, and send it again. The first invoice had already landed.",
    PlainForm: PlainInvoiceForm,
    faults: [{ route: "POST /invoices", kind: "slow" }],
  },
  check: {
    name: "Timeout, with a status check",
    guide:
      "Record the payment. It lands but its answer is lost, so check its status instead of paying twice.",
    Form: PaymentForm,
    plainGuide: PAYS_TWICE,
    PlainForm: PlainPaymentForm,
    faults: [{ route: "POST /payments", kind: "hang" }],
  },
  ask: {
    name: "Timeout, with nobody to ask but you",
    guide:
      "Record the payment. Its answer is lost and there is no status check, so look at the records and answer.",
    Form: PaymentForm,
    plainGuide: PAYS_TWICE,
    PlainForm: PlainPaymentForm,
    props: { withoutChecker: true },
    faults: [{ route: "POST /payments", kind: "hang" }],
  },
  signIn: {
    name: "Signed out",
    guide:
      "Record the payment. After one silent refresh the card asks you to sign in, which is simulated here.",
    Form: PaymentForm,
    plainGuide: "Record the payment. You get the API’s own words, and no way to sign in.",
    PlainForm: PlainPaymentForm,
    faults: [{ route: "POST /payments", kind: "signed_out", times: 99 }],
  },
  retries: {
    name: "A read that is retried",
    guide: "Just watch. A read is safe to repeat, so it is tried three times before it is left to you.",
    Form: InvoiceList,
    plainGuide:
      "Just watch. React Query retries by itself, but ignores Retry-After and shows only that it is loading.",
    PlainForm: PlainInvoiceList,
    faults: [{ route: "GET /invoices", kind: "unavailable", seconds: 2, times: 3 }],
  },
} satisfies Record<string, Flow>;

export type FlowId = keyof typeof FLOWS;
