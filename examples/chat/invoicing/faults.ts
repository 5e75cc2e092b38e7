/** A way for one route of the API to fail. */
export interface Fault {
  /** Such as `POST /invoices`. */
  route: string;
  kind: keyof typeof REFUSALS | "hang" | "slow";
  /** Defaults to once. */
  times?: number;
  /** For `Retry-After`. */
  seconds?: number;
  /** Spares every request whose body lacks this text. */
  bodyHas?: string;
}

// Each is in the shape that a different family of real APIs uses.
export const REFUSALS = {
  rate_limit: {
    status: 429,
    body: {
      title: "Too many requests this minute",
      detail: "The service is limiting how fast it is called.",
    },
  },
  unavailable: { status: 503, body: "<html><h1>Service Unavailable</h1></html>" },
  signed_out: { status: 401, body: { error: "invalid_token", error_description: "Your session has ended." } },
  forbidden: {
    status: 403,
    body: { message: "This account can draft invoices but not send them." },
    challenge: 'Bearer error="insufficient_scope", scope="invoices.send"',
  },
  out_of_credit: {
    status: 429,
    body: { error: { code: "insufficient_quota", message: "This month’s emails are used up." } },
  },
  ambiguous: {
    status: 409,
    body: {
      type: "https://invoicing.example.com/problems/which-customer",
      title: "Two customers are named Acme",
      detail: "Choose the one that should get the invoice.",
      kind: "needs_decision",
      choices: [
        { value: "Acme Ltd", label: "Acme Ltd, Leeds" },
        { value: "Acme GmbH", label: "Acme GmbH, Bonn" },
      ],
    },
  },
};

export function refuse(kind: keyof typeof REFUSALS, seconds?: number): Response {
  const { status, body, ...rest } = REFUSALS[kind];
  const headers = {
    ...(seconds && { "Retry-After": String(seconds) }),
    ...("challenge" in rest && { "WWW-Authenticate": rest.challenge }),
  };
  return typeof body === "string"
    ? new Response(body, { status, headers })
    : Response.json(body, { status, headers });
}
