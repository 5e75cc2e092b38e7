import { expect, it } from "vitest";
import { read } from "../testing/replies.js";

it.each(["description", "Detail"])("keeps a %s that says more than the message", async (name) => {
  const message = "The code has a wrong length.";
  const description = "A code has six digits.";
  expect(await read(400, { message, details: [{ message, [name]: description }] })).toMatchObject({
    detail: message,
    errors: [{ detail: description }],
  });
});

it("drops Google's debug information, and reads Connect's form of its other details", async () => {
  const details = [
    { "@type": "type.googleapis.com/google.rpc.DebugInfo", detail: "Shard 4 is dry" },
    { type: "google.rpc.ErrorInfo", debug: { reason: "BILLING_DISABLED" } },
  ];
  const problem = await read(403, { details });
  expect([problem?.kind, problem?.detail]).toEqual(["out_of_credit", undefined]);
});
