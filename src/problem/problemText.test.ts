import { afterEach, describe, expect, test, vi } from "vitest";
import { fieldErrors, ProblemError, problemText, settle, toProblem } from "../core.js";
import { de } from "./locales/de.js";

const answered = (status, members) => toProblem({ type: "about:blank", status, ...members });
const steps = [
  { label: "Create customer", status: "completed", id: "cus_1" },
  { label: "Send invoice", status: "failed" },
];

afterEach(() => vi.useRealTimers());

describe("problemText", () => {
  test("tells of the work that the card would list, and of the wait", () => {
    vi.useFakeTimers();
    expect(problemText(answered(429, { detail: "Slow down", retry_after: 28, steps }))).toEqual({
      title: "The request limit was reached",
      detail: "Slow down. 1 of 2 steps done · created cus_1.",
      limit: "You can continue in 28 seconds.",
    });
  });

  test("gives a long wait as a time in the given zone", () => {
    vi.useFakeTimers({ now: new Date("2027-01-02T12:00:00Z") });
    const { limit } = problemText(answered(429, { retry_after: 7200 }), { timeZone: "Asia/Tokyo" });
    expect(limit).toMatch(/after Jan 2, 11:00.PM GMT\+9/);
  });

  test("names the fields as the host does, in its language", () => {
    const problem = answered(422, { errors: [{ pointer: "/qty", allowed: ["1", "2"] }] });
    const { title, detail } = problemText(problem, {
      messages: de,
      describeField: () => ({ label: "Menge" }),
    });
    expect(title).toBe(de["title.fields"].one);
    expect(detail).toContain("Menge: Erwartet: 1 oder 2.");
  });

  test("says how a closed matter ended", () => {
    expect(problemText(settle(answered(504), { status: "completed", id: "pay_1" }))).toEqual({
      title: "It went through",
      detail: "1 of 1 step done · created pay_1.",
      limit: "",
    });
  });
});

test.each([
  [toProblem({ status: 503 }, { effect: "read" }), "The service is not available."],
  [
    answered(504),
    "This may have gone through. The service did not answer in time. Sending it again could do it twice.",
  ],
  [
    answered(403, { detail: "The login password=hunter2 is read-only" }),
    /^Access is missing\. The login (?!.*hunter2)/,
  ],
])("a ProblemError's message is a sentence for a person: %#", (problem, message) => {
  expect(new ProblemError(problem).message).toMatch(message);
});

describe("fieldErrors", () => {
  test("gives every message of a field under its dotted name", () => {
    const errors = [
      { pointer: "/items/0/qty", detail: "Must be whole" },
      { pointer: "/items/0/qty", detail: "Must be at least 1." },
      { pointer: "/a~1b" },
      { pointer: "/name", detail: "Too short" },
      { detail: "The totals differ." },
    ];
    expect(fieldErrors(answered(422, { errors }))).toEqual({
      "items.0.qty": "Must be whole. Must be at least 1.",
      name: "Too short",
      "a/b": "This value was not accepted.",
    });
  });

  test("is empty when nothing was turned down", () => {
    expect([fieldErrors(undefined), fieldErrors(answered(503))]).toEqual([{}, {}]);
  });
});
