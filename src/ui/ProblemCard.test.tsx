// @vitest-environment happy-dom
import { act, cleanup, fireEvent, render, screen } from "@testing-library/react";
import fc from "fast-check";
import { createRef, Profiler, StrictMode } from "react";
import { hydrateRoot } from "react-dom/client";
import { renderToStaticMarkup, renderToString } from "react-dom/server";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { nextActions, ProblemError, toProblem } from "../core.js";
import { anyProblem } from "../problem/testing/anyProblem.js";
import * as ui from "./index.js";

const { ProblemCard, ProblemProvider, ProblemRoot, ProblemView } = ui;
const limited = (seconds) => ({ status: 429, retry_after: seconds });
const timedOut = { status: 504 };
const button = (name) => screen.getByRole("button", { name });
const press = (name, init) => act(async () => fireEvent.click(button(name), init));
const pass = (ms) => act(() => vi.advanceTimersByTimeAsync(ms));
const drawn = () => [...document.querySelectorAll("[data-action]")].map((element) => element.dataset.action);
const cardText = () => document.querySelector("[data-problem]").textContent;

beforeEach(() => vi.useFakeTimers({ now: new Date("2027-01-02T12:00:00Z") }));
afterEach(async () => {
  cleanup();
  await vi.runOnlyPendingTimersAsync();
  document.body.replaceChildren();
  vi.useRealTimers();
});

describe("whatever it is given", () => {
  const cycle = { name: "loop" };
  cycle.cause = cycle;
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  const hostile = Object.defineProperty({}, "message", { enumerable: true, get: () => JSON.parse("{") });

  test.each(
    [
      ["a number", 7],
      ["a symbol", Symbol("x")],
      ["a cycle", cycle],
      ["a throwing getter", hostile],
      ["a revoked proxy", revoked.proxy],
      ["members of the wrong type", { title: { en: "Failed" }, steps: [null, 3], errors: 4, status: [] }],
      ["a stringified object", "Error: [object Object]"],
    ].map(([name, input]) => [name, () => input]),
  )("shows a usable card for %s", (_, input) => {
    const html = renderToStaticMarkup(<ProblemCard problem={input()} />);
    expect(html).toContain('data-action="escalate"');
    expect(html).not.toMatch(/\[object|{&quot;|undefined/);
  });

  test.each([null, undefined, false, "", 0])("shows nothing for %j", (nothing) => {
    expect(renderToStaticMarkup(<ProblemCard problem={nothing} />)).toBe("");
    expect(renderToStaticMarkup(<ProblemView problem={nothing} />)).toBe("");
  });

  describe("ProblemView, which has no readers,", () => {
    let complaints;
    beforeEach(() => {
      complaints = vi.spyOn(console, "error").mockImplementation(() => {});
      return () => complaints.mockRestore();
    });

    test.each([
      ["an Error", () => new Error("password=hunter2")],
      ["a problem document", () => ({ type: "about:blank", status: 403, detail: "password=hunter2" })],
      ["a revoked proxy", () => revoked.proxy],
      ["a Problem with broken steps", () => ({ ...toProblem(limited()), steps: [null] })],
    ])("shows none of %s, offers no repeat, and tells the developer", (_, input) => {
      render(<ProblemView problem={input()} handlers={{ retry() {} }} />);
      expect(drawn()).toEqual(["check_status", "escalate"]);
      expect(cardText()).not.toContain("hunter2");
      expect(complaints).toHaveBeenCalledWith(expect.stringContaining("<ProblemCard>"));
    });

    test("shows the Problem in a ProblemError", () => {
      render(<ProblemView problem={new ProblemError(toProblem(limited()))} />);
      expect(drawn()).toEqual(["retry", "escalate"]);
      expect(complaints).not.toHaveBeenCalled();
    });

    test("survives any value in any member", () => {
      const names =
        "type title detail status instance code tool operation inputSummary retryAt attempts autoRetry notSent missingId steps errors scopes choices prerequisite actions reference settled truncated";
      const inner =
        "label status id href detail pointer value was allowed expected kind tool reason state".split(" ");
      const junk = fc.anything({ maxDepth: 2, key: fc.constantFrom(...inner), withNullPrototype: true });
      const damage = fc.dictionary(fc.constantFrom(...names.split(" ")), junk, { minKeys: 1, maxKeys: 1 });
      fc.assert(
        fc.property(anyProblem, damage, (problem, members) => {
          expect(renderToStaticMarkup(<ProblemView problem={{ ...problem, ...members }} />)).toContain(
            "data-problem",
          );
        }),
        { seed: 9457, numRuns: 1500 },
      );
    });
  });

  test("draws exactly the next actions, in order", () => {
    fc.assert(
      fc.property(fc.oneof(anyProblem, fc.anything({ maxDepth: 3 })), (input) => {
        if (!input) return;
        const html = renderToStaticMarkup(<ProblemCard problem={input} />);
        const kinds = [...html.matchAll(/data-action="(\w+)"/g)].map(([, kind]) => kind);
        expect(kinds).toEqual(nextActions(toProblem(input)).map(({ kind }) => kind));
      }),
      { seed: 9457, numRuns: 500 },
    );
  });

  test("reads the body of a Response, and leaves it readable", async () => {
    vi.useRealTimers();
    const response = Response.json({ detail: "The folder is read-only." }, { status: 403 });
    render(<ProblemCard problem={response} />);
    await screen.findByText(/The folder is read-only/, { selector: "bdi" });
    expect(response.bodyUsed).toBe(false);
    vi.useFakeTimers();
  });

  const steps = [{ label: "Create customer", status: "completed", id: "cus_1" }, { status: "failed" }];
  const halfDone = () => Response.json({ type: "about:blank", steps }, { status: 429 });
  const results = [{ status: 201, id: "cus_1" }, { status: 429 }];
  test.each([
    ["an error that holds a Response", () => Object.assign(new Error("Failed"), { response: halfDone() })],
    ["a 207", () => Response.json({ results }, { status: 207 })],
  ])("waits for the body of %s, and never offers to start again", async (_name, fail) => {
    vi.useRealTimers();
    const retry = vi.fn();
    render(<ProblemCard problem={fail()} context={{ effect: "write" }} handlers={{ retry }} />);
    screen.queryByRole("button", { name: "Try again" })?.click();
    await screen.findByText("cus_1");
    expect([screen.queryByRole("button", { name: "Try again" }), retry.mock.calls]).toEqual([null, []]);
    vi.useFakeTimers();
  });

  test("follows only http(s) links, and names their host", () => {
    const links = [
      "javascript:alert(1)",
      "https://bank.example@evil.example/",
      "//evil.example/x",
      "/invoices/1",
    ];
    const steps = links.map((href) => ({ label: "Row", status: "completed", href }));
    render(<ProblemView problem={{ ...toProblem(limited()), steps }} />);
    expect(screen.getAllByRole("link").map((link) => link.textContent)).toEqual(["Row evil.example", "Row"]);
  });
});

describe("actions", () => {
  test("a double click runs once, whether or not the handler is still busy", async () => {
    const retry = vi.fn();
    render(<ProblemCard problem={limited()} handlers={{ retry }} />);
    await act(async () => {
      button("Try again").click();
      button("Try again").click();
    });
    await pass(120);
    await press("Try again");
    await pass(600);
    await press("Try again", { detail: 2 });
    expect(retry).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ kind: "rate_limited" }), {
      kind: "retry",
    });
  });

  test("a running action locks the others, and a rejection is shown and unlocks them", async () => {
    let reject;
    const handlers = { request_access: () => new Promise((_, no) => (reject = no)), skip: vi.fn() };
    render(<ProblemCard problem={{ status: 403 }} context={{ tool: "addEvent" }} handlers={handlers} />);
    await press("Request access");
    await press("Skip this step");
    expect(handlers.skip).not.toHaveBeenCalled();
    await act(async () => reject(new Error("The mailbox is full.")));
    expect(cardText()).toContain("That didn’t work. The mailbox is full.");
    await press("Skip this step");
    expect(handlers.skip).toHaveBeenCalledOnce();
  });

  test.each([
    ["times out", ProblemCard, () => Promise.reject(new DOMException("late", "TimeoutError"))],
    ["fails without saying why", ProblemCard, () => Promise.reject(new Error("Request failed"))],
    ["resolves with a 504", ProblemCard, () => new Response(null, { status: 504 })],
    ["fails where nothing can read why", ProblemView, () => Promise.reject({ status: 429 })],
  ])("a write's retry that %s is not offered again", async (_, Card, retry) => {
    render(<Card problem={toProblem(limited())} handlers={{ retry }} />);
    await press("Try again");
    expect(drawn()).toEqual(["check_status", "escalate"]);
  });

  test.each([
    ["ProblemCard lists its row", ProblemCard, /row_1/],
    ["ProblemView asks", ProblemView, /Did it go through/],
  ])("after a retry that resolves with a 207, %s", async (_, Card, text) => {
    vi.useRealTimers();
    const results = [
      { status: 201, id: "row_1" },
      { status: 429, error: "Slow down." },
    ];
    render(
      <Card
        problem={toProblem(limited())}
        handlers={{ retry: () => Response.json({ results }, { status: 207 }) }}
      />,
    );
    await press("Try again");
    await vi.waitFor(() => expect(cardText()).toMatch(text));
    expect(drawn()).not.toContain("retry");
    vi.useFakeTimers();
  });

  test("a support ticket's status is no answer about the write", async () => {
    render(
      <ProblemCard
        problem={timedOut}
        handlers={{ retry() {}, escalate: () => ({ status: "not_started" }) }}
      />,
    );
    await press("Contact support");
    expect(drawn()).toEqual(["check_status", "escalate"]);
  });

  test("a card that mounts again during a retry claims nothing, and waits for it", async () => {
    let reject;
    const retry = vi.fn(() => new Promise((_, no) => (reject = no)));
    const failure = limited();
    const card = (key) => (
      <ProblemCard key={key} problem={failure} context={{ effect: "write" }} handlers={{ retry }} />
    );
    const { rerender } = render(card(1));
    expect(cardText()).toContain("Nothing was changed.");
    await press("Try again");
    rerender(card(2));
    await press("Try again");
    expect([cardText().includes("Nothing was changed"), retry.mock.calls.length]).toEqual([false, 1]);
    await act(async () => reject(timedOut));
    expect(drawn()).toEqual(["check_status", "escalate"]);
  });

  test("with nothing declared, a card speaks only of its one request", () => {
    render(<ProblemCard problem={limited()} />);
    expect(cardText()).toContain("This request was turned down.");
  });

  test("a read-only card offers nothing", () => {
    render(<ProblemCard problem={{ status: 402 }} handlers={{ retry() {} }} readOnly />);
    expect(screen.queryAllByRole("button")).toEqual([]);
  });

  test("a read's retry that fails is offered again at once", async () => {
    const retry = vi.fn(() => Promise.reject(new Error("Still down.")));
    render(<ProblemCard problem={limited()} context={{ effect: "read" }} handlers={{ retry }} />);
    await press("Try again");
    expect(cardText()).toMatch(/Still down.*That didn’t work/);
    await press("Try again");
    expect(retry).toHaveBeenCalledTimes(2);
  });

  test("a load that catches its own failure shows that it was tried again, until it has worked", async () => {
    const card = (error) => (
      <ProblemCard problem={error} context={{ effect: "read" }} handlers={{ retry() {} }} />
    );
    const { rerender } = render(card(new Error("Down.")));
    await press("Try again");
    rerender(card(new Error("Down.")));
    expect(cardText()).toContain("Tried 2 times.");
    rerender(card(undefined));
    rerender(card(new Error("Down.")));
    expect(cardText()).not.toContain("Tried");
  });

  test("the person's answer holds for one attempt", async () => {
    const retry = vi.fn();
    render(<ProblemCard problem={timedOut} handlers={{ retry }} />);
    await press("Not sure");
    expect(drawn()).toEqual(["check_status", "escalate"]);
    await press("It did not");
    await press("Try again");
    expect(retry).toHaveBeenCalledOnce();
    expect(drawn()).toEqual(["check_status", "escalate"]);
  });

  test("a check that finds the record resolves the card with its ID", async () => {
    render(
      <ProblemCard
        problem={timedOut}
        handlers={{ check_status: () => ({ status: "completed", id: "pay_1" }) }}
      />,
    );
    await press("Check status");
    expect(cardText()).toMatch(/It went through.*created pay_1/);
    expect(drawn()).toEqual([]);
  });

  test("a check that finds nothing out lets the person answer", async () => {
    render(<ProblemCard problem={timedOut} handlers={{ check_status: () => ({ status: "unknown" }) }} />);
    await press("Check status");
    expect(cardText()).toContain("still not confirmed");
    await press("It went through");
    expect(document.querySelector("[data-problem]").dataset.outcome).toBe("completed");
  });

  test("a fixed cause lifts permanent, with handlers from the provider", async () => {
    const retry = vi.fn();
    render(
      <ProblemProvider handlers={{ retry }}>
        <ProblemCard problem={{ status: 402 }} />
      </ProblemProvider>,
    );
    await press("It’s fixed now");
    await press("Try again");
    expect(retry).toHaveBeenCalledOnce();
  });

  test("escalate copies a report, and shows it where the clipboard refuses", async () => {
    const steps = [{ label: "Create customer", status: "completed", id: "cus_1" }];
    render(<ProblemCard problem={{ type: "about:blank", status: 403, reference: "req_9", steps }} />);
    await press("Copy for support");
    expect(await navigator.clipboard.readText()).toMatch(/Create customer · cus_1[\s\S]*Reference: req_9/);
    vi.spyOn(navigator.clipboard, "writeText").mockRejectedValueOnce(new Error("denied"));
    await press("Copy for support");
    expect(cardText()).toMatch(/Select this text and copy it:[\s\S]*req_9/);
  });
});

describe("waiting", () => {
  test("nothing is sent before the deadline, or by reaching it", async () => {
    const retry = vi.fn();
    render(<ProblemCard problem={limited(30)} handlers={{ retry }} />);
    await pass(29_000);
    await press("Try again");
    await pass(2000);
    expect(retry).not.toHaveBeenCalled();
    await press("Try again");
    expect(retry).toHaveBeenCalledOnce();
  });

  test("a sleeping tab catches up in one tick", async () => {
    render(<ProblemCard problem={limited(60)} handlers={{ retry() {} }} />);
    vi.setSystemTime(Date.now() + 90_000);
    act(() => document.dispatchEvent(new Event("visibilitychange")));
    expect(cardText()).toContain("You can try again now.");
  });

  test("a 30-day wait shows a date and zone, and holds", async () => {
    render(
      <ProblemProvider timeZone="UTC">
        <ProblemCard problem={limited(30 * 86_400)} handlers={{ retry() {} }} />
      </ProblemProvider>,
    );
    await pass(5000);
    expect(cardText()).toMatch(/after Feb 1.*12:00.PM UTC/);
    expect(button("Try again").getAttribute("aria-disabled")).toBe("true");
  });

  test("an equal, fresh input keeps the deadline, until an attempt makes it a new failure", async () => {
    const card = () => <ProblemCard problem={limited(30)} handlers={{ retry() {} }} />;
    const { rerender } = render(card());
    await pass(10_000);
    rerender(card());
    expect(cardText()).toContain("in 20 seconds");
    await pass(20_000);
    await press("Try again");
    rerender(card());
    expect(cardText()).toContain("in 30 seconds");
  });

  test("one switch stops the ticking on every card", async () => {
    render([1, 2].map((key) => <ProblemCard key={key} problem={limited(30 * key)} />));
    await act(async () => screen.getAllByText("Hide countdown")[0].click());
    const before = document.body.textContent;
    expect(before).not.toContain("seconds");
    await act(async () => screen.getAllByText("Show countdown")[1].click());
    expect(screen.getAllByRole("timer").map((timer) => timer.textContent)).toEqual([
      "You can try again in 30 seconds.",
      "You can try again in 60 seconds.",
    ]);
  });

  test("hydrates without a mismatch when the clocks differ, and says nothing", async () => {
    const card = <ProblemCard problem={limited(30)} handlers={{ retry() {} }} />;
    const container = document.body.appendChild(document.createElement("div"));
    container.innerHTML = renderToString(card);
    vi.setSystemTime(Date.now() + 7000);
    const onRecoverableError = vi.fn();
    const root = await act(async () => hydrateRoot(container, card, { onRecoverableError }));
    await pass(1000);
    expect(onRecoverableError).not.toHaveBeenCalled();
    expect(cardText()).toContain("in 29 seconds");
    expect(document.querySelector("[data-problem-announcer]")).toBeNull();
    act(() => root.unmount());
  });
});

describe("cost", () => {
  const counting = (count) => (props) => {
    count();
    return <button {...props} />;
  };

  test("200 countdowns share one timer, re-render only their text, and leave none behind", async () => {
    const renders = vi.fn();
    const problem = toProblem(limited(5));
    const cards = Array.from({ length: 200 }, (_, key) => (
      <ProblemRoot key={String(key)} problem={problem} announce={false}>
        <ui.ProblemLimit />
        <ui.ProblemActions render={counting(renders)} />
      </ProblemRoot>
    ));
    render(cards);
    expect(vi.getTimerCount()).toBe(1);
    renders.mockClear();
    await pass(3000);
    expect(screen.getAllByText("You can try again in 2 seconds.")).toHaveLength(200);
    expect(renders).not.toHaveBeenCalled();
    await pass(3000);
    await pass(1000);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a parent's render with inline handlers reaches no part, and the newest handler runs", async () => {
    const onRender = vi.fn();
    const calls = [];
    const problem = toProblem(limited());
    const parts = (
      <Profiler id="parts" onRender={onRender}>
        <ui.ProblemActions />
      </Profiler>
    );
    const card = (token) => (
      <ProblemRoot problem={problem} handlers={{ retry: () => calls.push(token) }}>
        {parts}
      </ProblemRoot>
    );
    const { rerender } = render(card(0));
    for (let token = 1; token <= 50; token++) rerender(card(token));
    expect(onRender).toHaveBeenCalledOnce();
    await press("Try again");
    expect(calls).toEqual([50]);
  });

  test("an inline ref does not age a card, and a card that has gone makes room", () => {
    const problem = toProblem(limited());
    const refs = [];
    const cards = (keys) =>
      keys.map((key) => <ProblemView key={key} problem={problem} ref={(node) => void refs.push(node)} />);
    const range = (from, length) => Array.from({ length }, (_, index) => from + index);
    const older = () =>
      [...document.querySelectorAll("[data-problem]")].map((card) => card.hasAttribute("data-older"));

    const { rerender } = render(cards(range(0, 30)));
    rerender(cards(range(0, 30)));
    expect(older()).toEqual(range(0, 30).map((index) => index < 6));
    expect(refs.at(-1)).toBe([...document.querySelectorAll("[data-problem]")].at(-1));

    rerender(cards([6, ...range(100, 23)]));
    expect(older()).not.toContain(true);
  });

  test("a long list draws a few rows, and still says how much was done", () => {
    const steps = Array.from({ length: 10_000 }, (_, index) =>
      index % 2 ? { status: "failed", detail: "No email." } : { status: "completed", id: `con_${index}` },
    );
    render(<ProblemCard problem={{ type: "about:blank", status: 422, steps }} />);
    expect(document.querySelectorAll("li")).toHaveLength(5);
    expect(cardText()).toMatch(
      /5,000 of 10,000 steps done.*Item 2, Item 4, Item 6, and 4,997 moreFailedNo email/,
    );
  });
});

describe("announcing and focus", () => {
  async function heardDuring(action) {
    const heard = [];
    await action(async (ms) => {
      for (let passed = 0; passed < ms; passed += 100) {
        await pass(100);
        const node = document.querySelector("[data-problem-announcer]")?.firstChild;
        if (node && !heard.includes(node)) heard.push(node);
      }
    });
    return heard.map((node) => node.textContent);
  }

  test("a new problem is heard once, and so is the end of its wait", async () => {
    const heard = await heardDuring((listen) => {
      render(<ProblemCard problem={limited(3)} />, { wrapper: StrictMode });
      expect(document.querySelector("[data-problem-announcer]").textContent).toBe("");
      return listen(6000);
    });
    expect(heard).toEqual([
      expect.stringMatching(/request limit.*Temporary.*in 3 seconds/),
      "The wait is over. You can try again now.",
    ]);
  });

  test("restored history is silent", async () => {
    const heard = await heardDuring((listen) => {
      render(<ProblemCard problem={limited()} announce={false} />);
      return listen(1000);
    });
    expect(heard).toEqual([]);
  });

  test("focus moves to the card when its button goes, and to the parent when the card goes", async () => {
    const { rerender, container } = render(<ProblemCard problem={timedOut} />);
    act(() => button("It did not").focus());
    await press("It did not");
    expect(document.activeElement).toBe(document.querySelector("[data-problem]"));
    rerender(<ProblemCard problem={null} />);
    expect(document.activeElement).toBe(container);
  });
});

describe.each(["Title", "Detail", "Steps", "Fields", "Limit", "Actions", "Details"])("Problem%s", (name) => {
  const Part = { ...ui }[`Problem${name}`];
  const members = {
    detail: "Why",
    reference: "req_1",
    steps: [{ status: "failed" }],
    errors: [{ pointer: "/a" }],
  };

  test("is one element that takes native props and a ref", () => {
    const ref = createRef();
    render(
      <ProblemRoot problem={toProblem({ type: "about:blank", status: 422, ...members })} unstyled>
        <Part ref={ref} className="mine" />
      </ProblemRoot>,
    );
    expect([...screen.getAllByRole("group")[0].children]).toEqual([ref.current]);
    expect(ref.current.className).toBe("mine");
  });

  test("names the fix when it has no root", () => {
    expect(() => renderToString(<Part />)).toThrow("inside <ProblemRoot>");
  });
});
