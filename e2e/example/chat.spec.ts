import { expect } from "problem-ui/playwright";
import { EACH_ONCE, test } from "./fixtures.js";

const CHAT = "In an agent chat";
const TWO_RECORDS = ["cus_2041", "inv_2042"];

async function ask(app, scenario) {
  await app.open(CHAT, scenario);
  await app.send();
}

const lastResult = async (app) => (await app.results()).at(-1);

const AMEND = "Finish the earlier one with these changes";

async function expectSentOnce(page, app, title = /Resolved|It went through/) {
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  await app.shows({ title, actions: [] });
  expect(await app.made()).toEqual(EACH_ONCE);
}

test("partial work, across a reload", async ({ page, app }) => {
  await ask(app, "Partial work");
  await expect(page.locator("[data-problem-announcer]")).toContainText("Too many requests this minute");
  await page.reload();
  await app.shows({
    duration: "temporary",
    createdIds: TWO_RECORDS,
    actions: ["resume", "skip", "escalate"],
  });
  await expect(page.getByText("Too many requests this minute.")).toHaveCount(0);
  await expect(page.getByText("The model is scripted.")).toBeVisible();
  expect(await lastResult(app)).toMatchObject({
    outcome: "partial",
    retryable: false,
    completed: { ids: TWO_RECORDS },
  });
  await app.send("Continue with the rest");
  await expectSentOnce(page, app);
});

test("one bad field", async ({ page, app }) => {
  await ask(app, "One bad field");
  await app.shows({ title: "One value needs a change", duration: "permanent", outcome: "not_started" });
  expect((await lastResult(app)).untrusted.errors).toMatchObject([{ pointer: "/email" }]);
  await app.send("Change the values");
  await expect(page.getByText("What should the values be?")).toBeVisible();
  await app.send();
  await expectSentOnce(page, app, /One value needs a change/);
});

test("several bad fields at step two", async ({ page, app }) => {
  await ask(app, "Several bad fields");
  await app.shows({ title: "2 values need a change", createdIds: ["cus_2041"] });
  expect((await lastResult(app)).untrusted.errors).toMatchObject([
    { pointer: "/quantity" },
    { pointer: "/dueDate" },
  ]);
  await app.send();
  await app.shows({ title: "Is this a change", actions: ["amend", "start_new", "skip"] });
  await expect(app.card).toContainText("3 (was 0)");
  await app.send(AMEND);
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
  await app.send("Request access");
  await expectSentOnce(page, app);
});

test("out of credit", async ({ page, app }) => {
  await ask(app, "Out of credit");
  await app.shows({ title: "out of credit", duration: "permanent", createdIds: TWO_RECORDS });
  expect(await lastResult(app)).toMatchObject({ kind: "tool_unavailable", completed: { ids: TWO_RECORDS } });
  expect(JSON.stringify(await app.results())).not.toMatch(/quota|used up/);
  await app.send("Open account settings");
  await expectSentOnce(page, app);
});

test("a timeout after the write landed", async ({ app }) => {
  await ask(app, "Timeout after the write landed");
  await app.shows({ outcome: "unknown", actions: ["check_status", "escalate"] });
  expect(await lastResult(app)).toMatchObject({ outcome: "unknown", retryable: false });
  await app.send("Check status");
  await app.shows({ title: "It went through", createdIds: ["pay_2041"] });
  expect(await lastResult(app)).toEqual({ id: "pay_2041" });
  expect(await app.requestsTo("POST /payments")).toHaveLength(1);
});

test("a rate limit with a delay", async ({ page, app }) => {
  await ask(app, "Rate limit with a delay");
  await expect(app.card.getByRole("timer")).toContainText("You can try again in");
  await app.shows({ duration: "temporary", actions: ["retry", "skip", "escalate"] });
  expect(await lastResult(app)).toMatchObject({ retryable: true, retryAt: expect.any(String) });
  await app.send("Try again");
  await expect(page.getByText("One invoice is open")).toBeVisible();
  const [first, second] = await app.requestsTo("GET /invoices");
  expect(second.at - first.at).toBeGreaterThanOrEqual(7000);
});

test("a rate limit with no delay", async ({ app }) => {
  await ask(app, "Rate limit with no delay");
  await app.shows({ duration: "temporary", outcome: "not_started" });
  await expect(app.card.getByRole("timer")).toHaveCount(0);
  expect(await lastResult(app)).not.toHaveProperty("retryAt");
  await app.send("Try again");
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
  await app.send();
  await app.send(AMEND);
  await expectSentOnce(page, app);
});

test("an exception full of secrets", async ({ page, context, app }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const bodies = [];
  await page.route(/\/api\//, async (route) => {
    const response = await route.fetch();
    bodies.push(await response.text());
    await route.fulfill({ response });
  });
  await ask(app, "Exception full of secrets");
  await app.shows({ title: "Something went wrong", duration: "unknown" });
  await app.button("Copy for support").click();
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
  await app.send("Skip this step");
  await app.shows({ title: "Skipped" });
  expect(await app.made()).toEqual([]);
});

for (const interruption of ["Stop", "a reload"]) {
  test(`${interruption} in mid-write`, async ({ page, app }) => {
    await app.open(CHAT, "Stop in mid-write");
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
    await app.send("Check status");
    expect((await app.results())[0]).toMatchObject({ outcome: "unknown", completed: { ids: ["cus_2041"] } });
    expect(await app.made()).toEqual(["Customer", "Invoice"]);
    await app.send("Continue with the rest");
    await expectSentOnce(page, app);
  });
}

test("four of ten pages fail", async ({ page, app }) => {
  await ask(app, "Four of ten pages fail");
  await app.shows({ title: "Only some of it could be loaded", outcome: "not_started" });
  await expect(app.card).toContainText("6 of 10 loaded");
  expect((await lastResult(app)).result.results.filter(({ text }) => text)).toHaveLength(6);
  await expect(page.getByText("Six suppliers charge")).toBeVisible();
  await app.send("Skip this step");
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
  await app.send("Acme GmbH, Bonn");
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
  await app.send("Do that first");
  await expect(page.getByText("Done. Its ID is shp_2042.")).toBeVisible();
  await app.shows({ title: "Resolved" });
  expect(await app.made()).toEqual(["Payment", "Shipment"]);
});

test("a careless model", async ({ page, app }) => {
  await ask(app, "A careless model");
  await app.shows({ title: "Is this a change", createdIds: TWO_RECORDS });
  await app.shows({ title: "This was not sent" }, page.locator('[data-state="past"]'));
  await app.send("Don’t send it");
  await app.send("Continue with the rest");
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("the chat route is unreachable, and then is not", async ({ page, context, app }) => {
  await app.open(CHAT, "Rate limit with no delay");
  await app.setFaults([]);
  await context.setOffline(true);
  await app.button("Send").click();
  await app.shows({ title: "You are offline", actions: ["retry", "escalate"] });
  await context.setOffline(false);
  await app.send("Try again");
  await expect(page.getByText("Done. Its ID is pay_2041.")).toBeVisible();
  await expect(app.card).toHaveCount(0);
});
