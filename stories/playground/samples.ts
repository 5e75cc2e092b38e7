import type { Input } from "./inspect.js";

const json = (body: object): string => JSON.stringify(body, null, 2);

const curl = (method: string, head: string[], body: object): Input => ({
  text: [...head, "", json(body)].join("\n"),
  method,
  status: "",
});

export const SAMPLES = {
  "429 with no delay": curl("POST", ["HTTP/2 429", "content-type: application/json"], {
    message: "Too many invoices were sent this minute.",
  }),
  "Error in a 200": curl("POST", ["HTTP/1.1 200 OK", "Content-Type: application/json"], {
    ok: false,
    error: { code: "not_found", message: "No customer has that email address." },
  }),
  "Bare 422": {
    text: json({ errors: ["The due date is in the past.", "A quantity must be at least 1."] }),
    method: "POST",
    status: "422",
  },
  "Leaky 500": curl("POST", ["HTTP/1.1 500 Internal Server Error", "X-Request-Id: req_61c0"], {
    message: "connect ECONNREFUSED 10.0.4.17:5432",
    stack: "Error: connect ECONNREFUSED\n    at saveInvoice (/srv/billing/invoices.js:88:11)",
  }),
  "Complete contract": curl(
    "POST",
    ["HTTP/2 429", "content-type: application/problem+json", "retry-after: 30", "x-request-id: req_8f2c"],
    {
      type: "https://api.example.com/problems/mail-limit",
      title: "The invoice was not sent",
      detail: "The mail service is limiting how fast messages go out.",
      steps: [
        { label: "Create invoice", status: "completed", id: "inv_2041" },
        { label: "Send invoice", status: "failed" },
      ],
    },
  ),
  "Python exception": {
    text: "openai.RateLimitError: Error code: 429 - {'error': {'message': 'No credit is left.', 'code': 'insufficient_quota'}}",
    method: "POST",
    status: "",
  },
  Success: curl("GET", ["HTTP/2 200", "content-type: application/json"], {
    id: "rep_310",
    title: "Errors by week",
    errors: [],
  }),
} satisfies Record<string, Input>;
