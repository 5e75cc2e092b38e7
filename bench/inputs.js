/** A small success, and failures in the shapes that APIs most often send. `n` keeps each call's text distinct. */
export const success = { id: "inv_2041", customer: "cus_4Q2m", total: 1200, currency: "EUR", status: "sent" };

export const failures = {
  "a problem document": (n) => ({
    type: "https://api.example.com/problems/bad-order",
    title: "The order was not accepted",
    status: 422,
    detail: `Order ${n} has two values that need a change before it can be placed.`,
    errors: [
      { pointer: "#/items/0/qty", detail: "Must be at least 1." },
      { pointer: "#/shipping/country", detail: "We do not ship to this country." },
    ],
  }),
  "an error envelope": (n) => ({
    error: {
      message: `Rate limit reached for requests in project ${n}. Limit: 500 a minute. Try again in 20s.`,
      type: "requests",
      param: null,
      code: "rate_limit_exceeded",
    },
  }),
  "a message with a secret": (n) => ({
    status: 401,
    message: `Request ${n} to https://api.example.com/v1/items?api_key=EXAMPLE0123456789abcdef was turned down.`,
    request_id: "req_8f2c91",
  }),
};
