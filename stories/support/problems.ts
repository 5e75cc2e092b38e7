import { type Problem, type ProblemKind, toProblem } from "problem-ui/core";

/** A problem document as an API would send it, with the members that the reader fills in left out. */
export const document = (status: number, members: object = {}): object => ({
  type: "about:blank",
  status,
  ...members,
});

/** A ready Problem, for the members that only the kit itself may set. */
export const ofKind = (kind: ProblemKind, members: Partial<Problem> = {}): Problem => ({
  ...toProblem({ type: "about:blank", kind, outcome: "not_started" }),
  ...members,
});

export const partialWork = document(429, {
  title: "The invoice was not sent",
  detail: "The mail service is limiting how fast messages go out.",
  reference: "req_8f2c",
  retry_after: 28,
  steps: [
    { label: "Create customer", status: "completed", id: "cus_4Q2m" },
    { label: "Create invoice", status: "completed", id: "inv_2041" },
    { label: "Send invoice", status: "failed" },
    { label: "Schedule reminder", status: "not_started" },
  ],
});

export const unknownOutcome = document(504, {
  detail: "The payment service did not answer in time.",
  reference: "op_77d1",
  steps: [{ label: "Pay supplier", status: "unknown" }],
});

export const missingAccess = ofKind("forbidden", {
  status: 403,
  title: "Calendar access is missing",
  detail: "This account can read the calendar but not add events.",
  scopes: ["calendar.write"],
  reference: "req_19ab",
  tool: "addEvent",
});

export const badFields = ofKind("invalid_input", {
  status: 422,
  errors: [
    { pointer: "/endDate", detail: "Must be later than the start date." },
    { pointer: "/items/1/quantity", detail: "Must be at least 1." },
  ],
  tool: "createInvoice",
});

export const changedInput = ofKind("needs_decision", {
  operation: "Send invoice",
  inputSummary: [
    { pointer: "/email", value: "billing@acme.example" },
    { pointer: "/days", value: "5" },
  ],
  notSent: {
    reason: "changed",
    changes: [{ pointer: "/days", value: "5", was: "3" }],
    earlier: [
      { label: "Create customer", status: "completed", id: "cus_4Q2m" },
      { label: "Create invoice", status: "completed", id: "inv_2041" },
    ],
    amendable: true,
  },
});

export const heldRepeat = ofKind("needs_decision", {
  operation: "Pay supplier",
  inputSummary: [{ pointer: "/invoice", value: "INV-1007" }],
  notSent: { reason: "repeat", earlier: [{ label: "Pay supplier", status: "completed", id: "pay_5531" }] },
});
