import { expect } from "problem-ui/playwright";
import { EACH_ONCE, TWO_RECORDS, test } from "./fixtures.js";

const PAY = "Record payment for INV-1007";

async function expectSentOnce(page, app) {
  await expect(page.getByText("Sent inv_2042.")).toBeVisible();
  await expect(app.card).toHaveCount(0);
  expect(await app.made()).toEqual(EACH_ONCE);
}

for (const reload of [false, true]) {
  test(`a write that fails at step three is resumed${reload ? " after a reload" : ""}`, async ({
    page,
    app,
  }) => {
    await app.open("Rate limit after two records");
    await app.setFaults([{ route: "POST /emails", kind: "rate_limit", seconds: 2 }]);
    await app.button("Send invoice").dblclick();
    await app.shows({
      duration: "temporary",
      createdIds: TWO_RECORDS,
      actions: ["resume", "skip", "escalate"],
    });
    const payload = page.getByRole("region", { name: "What the model receives" }).locator("pre");
    const before = await payload.innerText();
    expect(JSON.parse(before)).toMatchObject({
      outcome: "partial",
      retryable: false,
      completed: { ids: TWO_RECORDS },
    });

    if (reload) await page.reload();
    await expect(payload).toHaveText(before);
    await app.action("resume").dblclick();
    await expectSentOnce(page, app);
    const [first, second, ...more] = await app.requestsTo("POST /emails");
    expect(second.at - first.at).toBeGreaterThanOrEqual(2000);
    expect([second.idempotencyKey, more]).toEqual([first.idempotencyKey, []]);
  });
}

test("a change after the invoice exists is asked about, with what would be kept", async ({ page, app }) => {
  await app.open("Rate limit after two records");
  await app.setFaults([{ route: "POST /emails", kind: "rate_limit" }]);
  await app.button("Send invoice").click();
  await app.shows({ createdIds: TWO_RECORDS });
  await page.getByLabel("Days").fill("5");
  await app.button("Send invoice").click();
  await app.shows({
    title: "Is this a change",
    createdIds: TWO_RECORDS,
    actions: ["amend", "start_new", "skip"],
  });
  await expect(app.card).toContainText("5 (was 3)");
  await expect(app.card).toContainText("with their earlier values");
  await expect(page.getByText(/^Sent/)).toHaveCount(0);
  await app.action("amend").click();
  await expectSentOnce(page, app);
});

test("a slow double click on a fast API sends once", async ({ page, app }) => {
  await app.open("Rate limit after two records");
  await app.setFaults([]);
  await app.button("Send invoice").evaluate((button) => {
    button.click();
    setTimeout(() => button.click(), 150);
  });
  await expect(page.getByText("Sent inv_2042.")).toBeVisible();
  await page.waitForTimeout(500);
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("a 422 is requested once, and its correction keeps the customer", async ({ page, app }) => {
  await app.open("Validation at step two");
  await app.button("Send invoice").click();
  await app.shows({ title: "One value needs a change", duration: "permanent", createdIds: ["cus_2041"] });
  await page.reload();
  await app.action("edit_input").click();
  await expect(page.getByLabel("Days")).toBeFocused();
  expect(await app.requestsTo("POST /invoices")).toHaveLength(1);
  await page.getByLabel("Days").fill("2");
  await page.keyboard.press("Enter");
  await app.action("amend").click();
  await expectSentOnce(page, app);
});

test("the card links to a field that the API knows by another name", async ({ page, app }) => {
  await app.open("Validation at step two");
  const customer = page.getByRole("textbox", { name: "Customer" });
  await customer.clear();
  await app.button("Send invoice").click();
  await expect(app.card).toContainText("Enter the customer’s name.");
  await expect(customer).toHaveAttribute("aria-invalid", "true");
  await app.card.getByRole("link", { name: "Customer" }).click();
  await expect(customer).toBeFocused();
});

for (const [name, remedy] of [
  ["No permission to send", "request_access"],
  ["No credit left", "fix_account"],
]) {
  test(`${name}: requested once, and resumed when fixed`, async ({ page, app }) => {
    await app.open(name);
    await app.button("Send invoice").click();
    await app.shows({ duration: "permanent", createdIds: TWO_RECORDS });
    await app.action(remedy).click();
    await expect(page.getByRole("note")).toContainText("was simulated");
    expect(await app.requestsTo("POST /emails")).toHaveLength(1);
    await app.action("resume").click();
    await expectSentOnce(page, app);
  });
}

for (const interruption of ["Stop", "a reload"]) {
  test(`${interruption} in mid-write leaves the step unknown until it is checked`, async ({ page, app }) => {
    await app.open("A slow step to stop");
    await app.button("Send invoice").click();
    await expect.poll(app.made, { intervals: [50] }).toEqual(["Customer", "Invoice"]);
    await expect(page.getByText("Sending…")).toBeVisible();
    await (interruption === "Stop" ? app.button("Stop").click() : page.reload());
    await app.shows({ outcome: "unknown", createdIds: ["cus_2041"], actions: ["check_status", "escalate"] });
    await app.button("Send invoice").click();
    await app.action("check_status").click();
    await app.shows({ outcome: "partial", createdIds: TWO_RECORDS });
    await app.action("resume").click();
    await expectSentOnce(page, app);
  });
}

for (const [name, answer, createdIds] of [
  ["Timeout, with a status check", "Check status", ["pay_2041"]],
  ["Timeout, with nobody to ask but you", "It went through", []],
]) {
  test(`${name}: the payment is made once`, async ({ page, app }) => {
    await app.open(name);
    await app.button(PAY).click();
    await app.shows({ outcome: "unknown", actions: ["check_status", "escalate"] });
    await app.button(PAY).click();
    await app.button(answer).click();
    await app.shows({ title: "It went through", outcome: "completed", createdIds });
    await expect(page.getByText("Recorded.")).toBeVisible();
    expect(await app.requestsTo("POST /payments")).toHaveLength(1);
  });
}

test("a 401 is repeated once, and then goes to the person", async ({ page, app }) => {
  await app.open("Signed out");
  await app.button(PAY).click();
  await app.shows({ duration: "permanent", outcome: "not_started" });
  await expect(app.action("retry")).toHaveCount(0);
  expect(await app.requestsTo("POST /payments")).toHaveLength(2);
  await app.action("sign_in").click();
  await expect(page.getByRole("note")).toContainText("Signing in was simulated.");
  await app.action("retry").click();
  await expect(page.getByText("Recorded.")).toBeVisible();
  expect(await app.made()).toEqual(["Payment"]);
});

test("offline, a write is not sent, then or on reconnect", async ({ page, app }) => {
  await app.open("Signed out");
  await app.setFaults([]);
  await page.context().setOffline(true);
  await app.button(PAY).click();
  await app.shows({ title: "You are offline", outcome: "not_started" });
  await page.context().setOffline(false);
  await page.waitForResponse(/\/books/);
  expect(await app.made()).toEqual([]);
  await app.action("retry").click();
  await expect.poll(app.made).toEqual(["Payment"]);
});

test("a 503 read is sent three times, never before Retry-After", async ({ page, app }) => {
  await app.open("A read that is retried");
  await expect(app.card).toContainText("Attempt 2 of 3 starts in");
  await expect(app.card).toContainText("Tried 3 times.");
  const sent = await app.requestsTo("GET /invoices");
  expect(sent.slice(1).map(({ at }, index) => at - sent[index].at >= 2000)).toEqual([true, true]);
  await app.shows({ duration: "temporary", actions: ["escalate", "retry"] });
  await app.action("retry").click();
  await expect(page.getByText("INV-1007: €1,200")).toBeVisible();
});

test("a read is never sent after Stop", async ({ page, app }) => {
  await app.open("A read that is retried");
  await app.action("stop").click();
  const { length } = await app.requestsTo("GET /invoices");
  await expect(app.card).toContainText("You can try again now.");
  await page.waitForTimeout(1000);
  expect(await app.requestsTo("GET /invoices")).toHaveLength(length);
  expect(length).toBeLessThan(3);
});
