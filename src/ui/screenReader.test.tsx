// @vitest-environment happy-dom
import { virtual } from "@guidepup/virtual-screen-reader";
import { act, cleanup, render, screen } from "@testing-library/react";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ProblemCard } from "./index.js";

const steps = [
  { label: "Create customer", status: "completed", id: "cus_1" },
  { label: "Send invoice", status: "failed" },
];
const timedOut = { type: "about:blank", status: 504, steps: [{ label: "Pay supplier", status: "unknown" }] };

const announcements = async () =>
  (await virtual.spokenPhraseLog()).filter((phrase) => /^(polite|assertive):/.test(phrase));
const hears = (...phrases) => vi.waitFor(async () => expect(await announcements()).toEqual(phrases), 5000);

/** Moves the reader's cursor through the page. */
async function readOn() {
  const phrases = [];
  do {
    await virtual.next();
    phrases.push(await virtual.lastSpokenPhrase());
  } while (phrases.at(-1) !== "end of document");
  return phrases.filter((phrase) => !/paragraph$|^end of/.test(phrase));
}

beforeEach(() => virtual.start({ container: document.body }));
afterEach(async () => {
  await virtual.stop();
  cleanup();
  document.body.replaceChildren();
});

test("a new card is spoken once, politely and with its work, while the person goes on typing", async () => {
  render(<input aria-label="Message" />);
  screen.getByRole("textbox").focus();
  render(
    <ProblemCard
      problem={{ type: "about:blank", status: 403, steps }}
      context={{ operation: "Send invoice" }}
    />,
  );
  await hears(
    "polite: Send invoice. Access is missing. 1 of 2 steps done · created cus_1. Permanent. Trying again won’t help until access is granted.",
  );
  expect(document.activeElement).toBe(screen.getByRole("textbox"));
});

test("a question is spoken, its answers are found under it, and the result is spoken", async () => {
  render(<ProblemCard problem={timedOut} />);
  const asked = expect.stringMatching(
    /^polite: This may have gone through\..* Did “Pay supplier” go through\?$/,
  );
  await hears(asked);
  expect((await readOn()).join("\n")).toMatch(
    /^group, This may have gone through\nheading, This may have gone through, level 3\n.*group, Did “Pay supplier” go through\?\n.*button, It went through\nbutton, It did not\nbutton, Not sure\n/s,
  );
  await act(async () => screen.getByRole("button", { name: "It went through" }).click());
  await hears(asked, "polite: It went through. 1 of 1 step done.");
});

test("a question that follows a fruitless check is spoken too", async () => {
  render(<ProblemCard problem={timedOut} announce={false} handlers={{ check_status() {} }} />);
  await act(async () => screen.getByRole("button", { name: "Check status" }).click());
  await hears(expect.stringMatching(/Did “Pay supplier” go through\?$/));
});

test("a wait is spoken as it starts and ends, and its button is unavailable only until then", async () => {
  render(<ProblemCard problem={{ status: 429, retry_after: 2 }} handlers={{ retry() {} }} />);
  expect(await readOn()).toContain("button, Try again, disabled");
  await hears(
    expect.stringMatching(/You can try again in \d seconds?\.$/),
    "polite: The wait is over. You can try again now.",
  );
  expect(await readOn()).toContain("button, Try again");
});
