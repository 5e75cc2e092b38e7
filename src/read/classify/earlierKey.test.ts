import { expect, it } from "vitest";
import { read } from "../testing/replies.js";

it.each([
  [409, { type: "https://a.test/idempotency", title: "Wait" }, "busy"],
  [400, { details: [{ issue: "REQUEST_IN_PROGRESS" }] }, "busy"],
  [422, { message: "A request with this key is still being processed." }, "busy"],
  [400, { error: { type: "idempotency_error" } }, "invalid_input"],
  [400, { code: "IdempotentParameterMismatch" }, "invalid_input"],
  [422, { message: "This request has already been processed." }, "invalid_input"],
])("is unsure of a write after %i %j", async (status, body, kind) => {
  expect(await read(status, body)).toMatchObject({ kind, outcome: "unknown" });
});

it.each([
  "An idempotency key is required; it is used to find repeats.",
  "The idempotency key is too long.",
  "This coupon has already been used.",
])("sees no earlier request in %j", async (message) => {
  expect((await read(400, { message }))?.outcome).toBe("not_started");
});
