import { expect } from "problem-ui/playwright";
import { EACH_ONCE, TWO_RECORDS, test, untilReply } from "./fixtures.js";

/** `faults` replace the scenario's own, to shorten a wait. */
async function ask(app, scenario, faults) {
  await app.open(scenario);
  if (faults) await app.setFaults(faults);
  await app.say();
}

const lastResult = async (app) => (await app.results()).at(-1);

async function expectSentOnce(page, app, title = /Resolved|It went through/) {
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  await app.shows({ title, actions: [] });
  expect(await app.made()).toEqual(EACH_ONCE);
}

test("partial work, across a reload", async ({ page, app }) => {
  await ask(app, "Partial work", [{ route: "POST /emails", kind: "rate_limit", seconds: 2 }]);
  await expect(page.locator("[data-problem-announcer]")).toContainText("Too many requests this minute");
  await page.reload();
  await app.shows({
    duration: "temporary",
    createdIds: TWO_RECORDS,
    actions: ["resume", "skip", "escalate"],
  });
  await expect(page.getByText("Too many requests this minute.")).toHaveCount(0);
  expect(await lastResult(app)).toMatchObject({
    outcome: "partial",
    retryable: false,
    completed: { ids: TWO_RECORDS },
  });
  await app.choose("resume");
  await expectSentOnce(page, app);
});

test("one bad field", async ({ page, app }) => {
  await ask(app, "One bad field");
  await app.shows({ title: "One value needs a change", duration: "permanent", outcome: "not_started" });
  expect((await lastResult(app)).untrusted.errors).toMatchObject([{ pointer: "/email" }]);
  await app.choose("edit_input");
  await expect(page.getByText("What should the values be?")).toBeVisible();
  await app.say();
  await expectSentOnce(page, app, /One value needs a change/);
});

test("several bad fields at step two", async ({ page, app }) => {
  await ask(app, "Several bad fields");
  await app.shows({ title: "2 values need a change", createdIds: ["cus_2041"] });
  expect((await lastResult(app)).untrusted.errors).toMatchObject([
    { pointer: "/quantity" },
    { pointer: "/dueDate" },
  ]);
  await app.say();
  await expectSentOnce(page, app);
});

test("missing permission", async ({ page, app }) => {
  await ask(app, "Missing permission");
  await app.shows({
    duration: "permanent",
    createdIds: TWO_RECORDS,
    actions: ["request_access", "skip", "escalate"],
  });
  expect(await lastResult(app)).toMatchObject({
    kind: "forbidden",
    untrusted: { scopes: ["invoices.send"] },
  });
  await app.choose("request_access");
  await expect(page.getByRole("note")).toContainText("Asking for access was simulated.");
  await expectSentOnce(page, app);
});

test("out of credit", async ({ page, app }) => {
  await ask(app, "Out of credit");
  await app.shows({ title: "out of credit", duration: "permanent", createdIds: TWO_RECORDS });
  expect(await lastResult(app)).toMatchObject({ kind: "tool_unavailable", completed: { ids: TWO_RECORDS } });
  expect(JSON.stringify(await app.results())).not.toMatch(/quota|used up/);
  await app.choose("fix_account");
  await expect(page.getByRole("note")).toContainText("Adding credit was simulated.");
  await expectSentOnce(page, app);
});

test("a timeout after the write landed", async ({ app }) => {
  await ask(app, "Timeout after the write landed");
  await app.shows({ outcome: "unknown", actions: ["check_status", "escalate"] });
  expect(await lastResult(app)).toMatchObject({ outcome: "unknown", retryable: false });
  await app.choose("check_status");
  await app.shows({ title: "It went through", createdIds: ["pay_2041"] });
  expect(await lastResult(app)).toEqual({ id: "pay_2041" });
  expect(await app.requestsTo("POST /payments")).toHaveLength(1);
});

test("a rate limit with a delay", async ({ page, app }) => {
  await ask(app, "Rate limit with a delay");
  await expect(app.card.getByRole("timer")).toContainText("You can try again in");
  await app.shows({ duration: "temporary", actions: ["retry", "skip", "escalate"] });
  expect(await lastResult(app)).toMatchObject({ retryable: true, retryAt: expect.any(String) });
  await app.choose("retry");
  await expect(page.getByText("INV-1007 (Initech, €1,200) is open.")).toBeVisible();
  const [first, second] = await app.requestsTo("GET /invoices");
  expect(second.at - first.at).toBeGreaterThanOrEqual(7000);
});

test("a rate limit with no delay", async ({ app }) => {
  await ask(app, "Rate limit with no delay");
  await app.shows({ duration: "temporary", outcome: "not_started" });
  await expect(app.card.getByRole("timer")).toHaveCount(0);
  expect(await lastResult(app)).not.toHaveProperty("retryAt");
  await app.choose("retry");
  await app.shows({ title: "Resolved" });
  expect(await app.made()).toEqual(["Payment"]);
});

test("a malformed call, then a business rule", async ({ page, app }) => {
  await ask(app, "Malformed call, then a business rule");
  await app.shows({ title: "not understood", actions: [] }, page.locator('[data-problem="malformed_call"]'));
  await app.shows({ actions: ["edit_input", "skip", "escalate"], createdIds: ["cus_2041"] });
  await expect(app.card).toContainText("The books for that year are closed.");
  expect(await app.results()).toMatchObject([
    expect.stringContaining("unavailable tool"),
    { kind: "invalid_input" },
  ]);
  await app.say();
  await expectSentOnce(page, app);
});

test("an exception full of secrets", async ({ page, app }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const bodies = [];
  await page.route(/\/api\//, async (route) => {
    const response = await route.fetch();
    bodies.push(await response.text());
    await route.fulfill({ response });
  });
  await ask(app, "Exception full of secrets");
  await app.shows({ title: "Something went wrong", duration: "unknown" });
  await app.action("escalate").click();
  await expect(app.card).toContainText("Copied.");
  const { reference } = await lastResult(app);
  const [clipboard, storage] = await page.evaluate(async () => [
    await navigator.clipboard.readText(),
    JSON.stringify(localStorage),
  ]);
  await page.unrouteAll({ behavior: "ignoreErrors" });

  for (const text of [
    bodies.join(),
    await page.content(),
    clipboard,
    storage,
    JSON.stringify(await app.prompt()),
  ]) {
    expect(text).toContain(reference);
    expect(text).not.toMatch(/planted-password|db-7|otter-lantern/);
  }
  await app.choose("skip");
  await app.shows({ title: "Skipped" });
  expect(await app.made()).toEqual([]);
});

for (const interruption of ["Stop", "a reload"]) {
  test(`${interruption} in mid-write`, async ({ page, app }) => {
    await app.open("Stop in mid-write");
    await app.button("Send").click();
    await page.waitForFunction(() =>
      Object.values(localStorage).join().includes('"Create invoice","status":"unknown"'),
    );
    await expect.poll(app.made, { intervals: [50] }).toEqual(["Customer", "Invoice"]);
    await (interruption === "Stop" ? app.button("Stop").click() : page.reload());
    const card = page.locator("[data-problem]").first();
    await app.shows(
      { outcome: "unknown", createdIds: ["cus_2041"], actions: ["check_status", "escalate"] },
      card,
    );
    await app.choose("check_status");
    expect((await app.results())[0]).toMatchObject({ outcome: "unknown", completed: { ids: ["cus_2041"] } });
    expect(await app.made()).toEqual(["Customer", "Invoice"]);
    await app.choose("resume");
    await expectSentOnce(page, app);
  });
}

test("four of ten pages fail", async ({ page, app }) => {
  await ask(app, "Four of ten pages fail");
  await app.shows({ title: "Only some of it could be loaded", outcome: "not_started" });
  await expect(app.card).toContainText("6 of 10 loaded");
  expect((await lastResult(app)).result.results.filter(({ text }) => text)).toHaveLength(6);
  await expect(page.getByText("I could read 6 of the 10 pages.")).toBeVisible();
  await app.choose("skip");
  await app.shows({ title: "Skipped" });
  expect(await app.requestsTo("GET /pages")).toHaveLength(1);
});

test("a choice for the person", async ({ page, app }) => {
  await ask(app, "A choice for you");
  await app.shows({ title: "Two customers are named Acme", actions: ["choose", "skip", "escalate"] });
  expect(await lastResult(app)).toMatchObject({
    kind: "needs_decision",
    next: expect.stringContaining("do not choose"),
  });
  await app.press("Acme GmbH, Bonn");
  await expect(page.getByRole("region", { name: "Records on the server" })).toContainText("Acme GmbH");
  await expectSentOnce(page, app, /Two customers/);
});

test("the budget is spent", async ({ page, app }) => {
  await ask(app, "Budget spent");
  await app.shows({ title: "stopped after too many tries" }, page.locator('[data-state="open"]'));
  await expect(page.locator('[data-state="past"]')).toHaveCount(5);
  await expect(page.getByText("so I have stopped")).toBeVisible();
  expect([(await app.results()).length, (await app.requestsTo("GET /invoices")).length]).toEqual([6, 5]);
});

test("a prerequisite on an MCP server", async ({ page, app }) => {
  await ask(app, "Prerequisite on an MCP server");
  await app.shows({ title: "not paid yet", actions: ["do_prerequisite", "skip", "escalate"] });
  expect(await lastResult(app)).toMatchObject({
    kind: "prerequisite",
    untrusted: { prerequisite: { tool: "recordPayment" } },
  });
  await app.press("It’s fixed now");
  expect(await app.made()).toEqual([]);
  await app.choose("do_prerequisite");
  await expect(page.getByText("Done. Its ID is shp_2042.")).toBeVisible();
  await app.shows({ title: "Resolved" });
  expect(await app.made()).toEqual(["Payment", "Shipment"]);
});

test("a careless model", async ({ page, app }) => {
  await ask(app, "A careless model");
  await app.shows({ title: "Is this a change", createdIds: TWO_RECORDS });
  await app.shows({ title: "This was not sent" }, page.locator('[data-state="past"]'));
  await app.choose("skip");
  await app.choose("resume");
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("the chat route is unreachable, and then is not", async ({ page, app }) => {
  await app.open("Rate limit with no delay");
  await app.setFaults([]);
  await page.context().setOffline(true);
  await app.button("Send").click();
  await app.shows({ title: "You are offline", actions: ["retry", "escalate"] });
  await page.context().setOffline(false);
  await app.choose("retry");
  await expect(page.getByText("Done. Its ID is pay_2041.")).toBeVisible();
  await expect(app.card).toHaveCount(0);
});

test("a second customer while the first is half done", async ({ page, app }) => {
  await ask(app, "A second customer midway");
  await app.say();
  await app.shows({ outcome: "partial", createdIds: TWO_RECORDS });
  await app.choose("resume");
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  await expect(app.records.getByRole("listitem")).toHaveText([
    "Customer Acme cus_2041",
    "Invoice 3 days for cus_2041 inv_2042",
    "Customer Globex cus_2043",
    "Invoice 2 days for cus_2043 inv_2044",
    "Email inv_2044 eml_2045",
    "Email inv_2042 eml_2046",
  ]);
});

test("a held repeat is sent only when the person asks", async ({ page, app }) => {
  await ask(app, "A held repeat");
  await app.shows({ actions: ["repeat", "skip"] });
  await expect(page.getByText("I made pay_2041")).toBeVisible();
  await app.say("It’s new, so do it");
  await expect(page.getByRole("main").getByText(/^I sent nothing.* Press “Do it again”/)).toBeVisible();
  await expect(app.action("repeat")).toBeInViewport();
  expect(await app.made()).toEqual(["Payment"]);
  await app.choose("repeat");
  expect(await app.made()).toEqual(["Payment", "Payment"]);
});

test("two tabs that both continue send one email", async ({ page, app }) => {
  await ask(app, "Two tabs");
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open a second tab" }).click();
  const second = await opened;
  await untilReply(second, () => second.locator('[data-action="resume"]').click());
  await second.close();
  await app.choose("resume");
  await app.shows({ outcome: "completed", actions: [] });
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("an edited message is asked about before it sends a second invoice", async ({ app }) => {
  await ask(app, "An edited message");
  await app.button("Edit").click();
  await expect(app.box).toBeFocused();
  await app.say((await app.box.inputValue()).replace("3 days", "5 days"));
  await app.shows({ actions: ["start_new", "skip"] });
  await expect(app.card).toContainText("5 (was 3)");
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("the model does what is typed, and nothing else", async ({ page, app }) => {
  await ask(app, "A second customer midway");
  await page.keyboard.type("Thanks!");
  await expect(app.box).toHaveValue("Thanks!");
  await app.say();
  await app.say("Cancel that");
  await app.say("Make it 5 days");
  expect(await app.made()).toEqual(["Customer", "Invoice"]);
  await app.choose("start_new");
  await app.say("Pay inv_2044");
  await app.say("Which invoices are paid?");
  await expect(page.getByText("inv_2044 (Acme, €2,000) is paid.", { exact: true })).toBeVisible();
});
