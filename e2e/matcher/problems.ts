const document = (status: number, members: object): object => ({ type: "about:blank", status, ...members });

export const partialWork = document(429, {
  title: "The invoice was not sent",
  detail: "The mail service turned down inv_7 as well.",
  reference: "req_8f2c",
  steps: [
    { label: "Create customer", status: "completed", id: "cus_4Q2m" },
    { label: "Create invoice", status: "completed", id: "inv_10" },
    { label: "Send invoice", status: "failed", id: "msg_3" },
  ],
});

export const countingDown = { ...partialWork, retry_after: 50 };

export const unknownOutcome = document(504, { steps: [{ label: "Pay supplier", status: "unknown" }] });

export const needsChoice = document(409, {
  kind: "needs_decision",
  choices: [
    { value: "merge", label: "Merge the contacts" },
    { value: "keep", label: "Keep both 👥" },
  ],
});

export const outOfCredit = document(402, {
  actions: [{ kind: "fix_account", href: "https://billing.example.com/top-up" }],
});

export const contactIds = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => `con_${index}`);

export const importOf = (count: number): object =>
  document(429, {
    steps: [...contactIds(count).map((id) => ({ status: "completed", id })), { status: "failed" }],
  });
