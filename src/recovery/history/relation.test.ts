import { expect, test } from "vitest";
import { relationOf } from "./relation.js";

const input = { customer: "Acme Ltd", to: { email: "ap@acme.example" }, amount: 100, note: "Thanks!" };
const rejecting = (...pointers) => ({
  recovery: "correct_input",
  errors: pointers.map((pointer) => ({ pointer })),
});

test.each([
  ["case and punctuation", { customer: "ACME, Ltd." }, undefined, "same"],
  ["a number sent as text", { amount: "100" }, undefined, "same"],
  ["other words in one field", { note: "With our best wishes" }, undefined, "near"],
  ["an added optional field", { currency: "EUR" }, undefined, "near"],
  ["another amount", { amount: 200 }, undefined, "other"],
  ["another nested address", { to: { email: "ap@globex.example" } }, undefined, "other"],
  ["the rejected field", { amount: 200 }, rejecting("/amount"), "correction"],
  [
    "the rejected field, and a rewording",
    { amount: 200, customer: "Acme" },
    rejecting("/amount"),
    "correction",
  ],
  ["a field that was not rejected", { customer: "Globex" }, rejecting("/amount"), "near"],
  [
    "the rejected field, for another customer",
    { amount: 200, customer: "Globex" },
    rejecting("/amount"),
    "other",
  ],
  ["one field, where the API has its own names", { amount: 200 }, rejecting("/total_cents"), "correction"],
])("%s", (_, changes, problem, expected) => {
  expect(relationOf({ input, problem }, { ...input, ...changes })).toBe(expected);
});
