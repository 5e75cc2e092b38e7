// @vitest-environment happy-dom

import { QueryClient } from "@tanstack/react-query";
import { act, cleanup, fireEvent, render, screen } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { problemText, settle, toAgentPayload, toProblem } from "../core.js";
import { ar } from "../problem/locales/ar.js";
import { ja } from "../problem/locales/ja.js";
import { useProblemMutation } from "../query/index.js";
import { ProblemCard, ProblemProvider } from "./index.js";

const card = () => document.querySelector("[data-problem]");
const textOf = (part) => card().querySelector(`[data-part="${part}"]`)?.textContent.trim();
const press = (name) => act(async () => fireEvent.click(screen.getByRole("button", { name })));
const answered = (status, members) => ({ type: "about:blank", status, ...members });
const noAccess = answered(403, { detail: "This account cannot add events.", scopes: ["calendar.write"] });

function Send({ mutationFn, client }) {
  const { mutate, problem, handlers } = useProblemMutation({ effect: "write", mutationFn }, client);
  return (
    <>
      <button type="button" onClick={() => mutate()}>
        Send
      </button>
      <ProblemCard problem={problem} handlers={handlers} />
    </>
  );
}

afterEach(cleanup);

test("a choice is a question, and no refusal", () => {
  const choices = [{ value: "Acme Ltd" }, { value: "Acme GmbH" }];
  render(
    <ProblemCard problem={answered(409, { detail: "Which Acme?", choices })} handlers={{ choose() {} }} />,
  );
  expect(card().dataset.tone).toBe("unconfirmed");
  expect([textOf("detail"), textOf("limit")]).toEqual([
    "Which Acme?",
    "Your decision Nothing more happens until you decide.",
  ]);
});

test.each(["repeat", "changed"])(
  "a call that was held as a %s one waits for the person, and has not failed",
  (reason) => {
    render(
      <ProblemCard
        problem={{ ...toProblem(answered(409, { kind: "needs_decision" })), notSent: { reason } }}
      />,
    );
    expect(textOf("limit")).toBe("Not sent Nothing more happens until you decide.");
  },
);

test("once the cause is fixed, only the report for support still gives it as it was", async () => {
  render(<ProblemCard problem={noAccess} handlers={{ retry() {} }} />);
  await press("It’s fixed now");
  expect([textOf("title"), textOf("detail")]).toEqual(["Ready to try again", "Earlier: Access is missing."]);
  await press("Copy for support");
  expect(await navigator.clipboard.readText()).toMatch(/cannot add events[\s\S]*calendar\.write/);
});

test("the old cause does not come back while a hook tries the fix", async () => {
  const mutationFn = vi.fn(() => new Promise(() => {})).mockRejectedValueOnce(noAccess);
  render(<Send mutationFn={mutationFn} client={new QueryClient()} />);
  await press("Send");
  for (const name of ["It’s fixed now", "Try again"]) {
    await screen.findByRole("button", { name });
    await press(name);
  }
  await vi.waitFor(() => expect(mutationFn).toHaveBeenCalledTimes(2));
  expect([textOf("title"), card().dataset.tone]).toEqual(["Trying again", "temporary"]);
});

test("a fixed card is not ready while its outcome is unknown, or once it is history", () => {
  const fixed = settle(toProblem(noAccess), { status: "fixed" });
  const { rerender } = render(<ProblemCard problem={{ ...fixed, outcome: "unknown" }} />);
  expect(textOf("title")).toBe("This may have gone through");
  rerender(<ProblemCard problem={fixed} state="past" />);
  expect(textOf("title")).toBe("Access is missing");
});

test("work that was left unconfirmed still says that it may have gone through", async () => {
  render(<ProblemCard problem={{ status: 504 }} />);
  await press("Leave it unconfirmed");
  expect(card().querySelector("summary").textContent).toBe("This may have gone through");
});

test("the copy for support does not stand out just because the rest is advice", () => {
  render(<ProblemCard problem={noAccess} />);
  expect(card().querySelector("[data-primary]")).toBeNull();
});

test.each([
  ["failed", "Don’t send it"],
  ["completed", "Skip the rest"],
])("when a tool's first step has %s, skipping is called “%s”", (status, label) => {
  const steps = [{ status }, { status: "not_started" }];
  render(
    <ProblemCard
      problem={answered(403, { steps })}
      context={{ tool: "sendInvoice" }}
      handlers={{ skip: vi.fn() }}
    />,
  );
  expect(card().querySelector('[data-action="skip"]').textContent).toBe(label);
});

test("a long list names the rows that failed, and opens with them", () => {
  const steps = Array.from({ length: 20 }, (_, index) =>
    index === 11 || index === 17
      ? { label: `Contact ${index}`, status: "failed", detail: "No email." }
      : { label: `Contact ${index}`, status: "completed", id: `con_${index}` },
  );
  render(<ProblemCard problem={answered(422, { steps })} />);
  expect(card().querySelector('[data-status="failed"] > span').textContent).toBe("Contact 11 and Contact 17");
  expect(card().querySelector('[data-part="fold"] li > span').textContent).toBe("Contact 11");
});

test.each([
  ["English", undefined, "ltr"],
  ["Arabic", ar, "rtl"],
  ["a host's Hebrew", { details: "פרטים" }, "rtl"],
])("a card in %s runs that way on a right-to-left page", (_, messages, dir) => {
  render(
    <div dir="rtl">
      <ProblemProvider messages={messages}>
        <ProblemCard problem={noAccess} />
      </ProblemProvider>
    </div>,
  );
  expect(card().getAttribute("dir")).toBe(dir);
});

test("Japanese sentences follow each other without a space", () => {
  const { detail } = problemText(toProblem({ status: 504 }), { messages: ja });
  expect(detail).toMatch(/^[^ ]+。[^ ]+。$/);
});

test("a daily limit says to wait or to have it raised, to the person and to the model", () => {
  const problem = { ...toProblem({ status: 429 }), dailyCap: true };
  render(<ProblemCard problem={problem} />);
  expect(textOf("actions")).toContain("Wait until tomorrow");
  expect(toAgentPayload(problem).next).toContain("daily limit");
});

test("an abort that names no cause is called an interruption", () => {
  const aborted = new Error("Aborted", { cause: new DOMException("Aborted", "AbortError") });
  const problem = toProblem(Object.assign(aborted, { name: "TRPCClientError" }), { effect: "read" });
  expect(problemText(problem).title).toBe("This was interrupted");
});
