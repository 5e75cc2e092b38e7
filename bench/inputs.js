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

const toolMetadata = { problem: { effect: "write" } };
const problem = {
  type: "about:blank",
  kind: "rate_limited",
  recovery: "retry_later",
  duration: "temporary",
  outcome: "not_started",
  tool: "send",
};

/** A conversation in which every reply calls a tool, and every tenth call fails. */
export function conversation(length) {
  return Array.from({ length }, (_, index) => {
    const id = `message_${index}`;
    if (index % 2 === 0)
      return { id, role: "user", parts: [{ type: "text", text: "Send the next invoice." }] };
    const output = index % 20 === 19 ? { problem } : { id: `inv_${index}` };
    const call = {
      type: "tool-send",
      toolCallId: `call_${index}`,
      state: "output-available",
      input: { index },
      output,
      toolMetadata,
    };
    return {
      id,
      role: "assistant",
      parts: [{ type: "step-start" }, call, { type: "text", text: "Here you are." }],
    };
  });
}
