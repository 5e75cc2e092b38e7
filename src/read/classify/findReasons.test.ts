import { expect, it } from "vitest";
import { read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

const reason = "The basket is empty.";

it.each([
  { message: "Bad Request", explanation: reason },
  { outcome: { checkout: { userMsg: reason } } },
  { code: 7, basket_problems: [reason] },
  { errors: [{ code: 7, text: reason }] },
  { error: { message: "Provider returned error", metadata: { raw: reason } } },
  `<checkout><result><failureReason>${reason}</failureReason></result></checkout>`,
])("finds the reason in %j", async (body) => {
  expect((await read(400, body))?.detail).toBe(reason);
});

it("adds it to a message that is only vague", async () => {
  expect(await read(400, { message: "Invalid request", more: { cause: reason } })).toMatchObject({
    detail: "Invalid request",
    errors: [{ detail: reason }],
  });
});

it("reads a gateway's copy of the provider's reply, also from inside a message", () => {
  const raw = JSON.stringify({ error: { code: "insufficient_quota", message: reason } });
  const body = JSON.stringify({
    error: { code: 429, message: "Provider returned error", metadata: { raw } },
  });
  expect(toProblem(new Error(`GatewayException - ${body}`))).toMatchObject({
    kind: "out_of_credit",
    detail: reason,
  });
});

it.each([
  [400, { params: { message: "private words" } }],
  [400, { input: { reason: "private words" } }],
  [400, { debug: { message: "private words" } }],
  [400, { why: { message: "private words", stack: "at x" } }],
  [400, { product: { description: "private words" } }],
  [500, { outcome: { userMsg: "private words" } }],
])("does not take an echo or an internal detail for it, in %i %j", async (status, body) => {
  expect(JSON.stringify(await read(status, body))).not.toContain("private");
});

it("does not search when the message says why", async () => {
  expect(await read(400, { message: reason, more: { cause: "Other words" } })).not.toHaveProperty("errors");
});

it("looks past a sentence that says only that validation failed", async () => {
  const Elements = [{ ValidationErrors: [{ Message: "The date is in the past." }] }];
  const problem = await read(400, { Message: "A validation exception occurred", Elements });
  expect(problem?.errors).toEqual([{ detail: "The date is in the past." }]);
});
