import type { ComponentType } from "react";
import type { Fault } from "../invoicing/faults.js";
import { InvoiceForm } from "./InvoiceForm.js";
import { InvoiceList } from "./InvoiceList.js";
import { PaymentForm } from "./PaymentForm.js";
import type { FormProps } from "./shared.js";

export interface Flow {
  name: string;
  Form: ComponentType<FormProps>;
  props?: Partial<FormProps>;
  faults?: Fault[];
}

export const FLOWS = {
  resume: {
    name: "Rate limit after two records",
    Form: InvoiceForm,
    faults: [{ route: "POST /emails", kind: "rate_limit", seconds: 4 }],
  },
  correct: { name: "Validation at step two", Form: InvoiceForm, props: { initial: { quantity: 0 } } },
  permission: {
    name: "No permission to send",
    Form: InvoiceForm,
    faults: [{ route: "POST /emails", kind: "forbidden", times: 99 }],
  },
  credit: {
    name: "No credit left",
    Form: InvoiceForm,
    faults: [{ route: "POST /emails", kind: "out_of_credit", times: 99 }],
  },
  slow: {
    name: "A slow step to stop",
    Form: InvoiceForm,
    faults: [{ route: "POST /invoices", kind: "slow" }],
  },
  check: {
    name: "Timeout, with a status check",
    Form: PaymentForm,
    faults: [{ route: "POST /payments", kind: "hang" }],
  },
  ask: {
    name: "Timeout, with nobody to ask but you",
    Form: PaymentForm,
    props: { withoutChecker: true },
    faults: [{ route: "POST /payments", kind: "hang" }],
  },
  signIn: {
    name: "Signed out",
    Form: PaymentForm,
    faults: [{ route: "POST /payments", kind: "signed_out", times: 99 }],
  },
  retries: {
    name: "A read that is retried",
    Form: InvoiceList,
    faults: [{ route: "GET /invoices", kind: "unavailable", seconds: 2, times: 3 }],
  },
} satisfies Record<string, Flow>;

export type FlowId = keyof typeof FLOWS;
