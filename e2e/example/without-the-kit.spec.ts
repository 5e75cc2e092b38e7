import { expect } from "problem-ui/playwright";
import { test } from "./fixtures.js";

async function askWithoutKit(app, scenario) {
  await app.open(scenario);
  await app.switchTo("Without the kit");
  await app.say();
}

const duplicates = (app) => app.records.getByRole("listitem").filter({ hasText: "duplicate" });

test("Retry after partial work makes a second invoice", async ({ page, app }) => {
  await askWithoutKit(app, "Partial work");
  await expect(page.getByRole("main").getByText("Email invoice failed with 429")).toBeVisible();
  await expect(app.card).toHaveCount(0);
  expect(JSON.stringify(await app.prompt())).not.toMatch(/retryable|cus_2041/);
  await app.press("Retry");
  await expect(duplicates(app)).toHaveText([/^Invoice .* inv_2044$/]);
});

test("a model's repeat pays twice", async ({ app }) => {
  await askWithoutKit(app, "A held repeat");
  await expect(duplicates(app)).toHaveText([/^Payment /]);
});

test("an exception's text reaches the page and the model", async ({ page, app }) => {
  await askWithoutKit(app, "Exception full of secrets");
  await expect(page.getByRole("main")).toContainText("planted-password");
  expect(await app.results()).toEqual([expect.stringContaining("planted-password")]);
  await app.switchTo("With the kit");
});

for (const [scenario, submit, twice] of [
  ["Rate limit after two records", "Send invoice", /^Invoice /],
  ["Timeout, with a status check", "Record payment for INV-1007", /^Payment /],
]) {
  test(`a form on React Query alone does it twice: ${scenario}`, async ({ page, app }) => {
    await app.open(scenario);
    await app.switchTo("Without the kit");
    await app.button(submit).click();
    await expect(page.getByRole("main").getByRole("alert")).toBeVisible();
    await expect(app.card).toHaveCount(0);
    await app.button(submit).click();
    await expect(duplicates(app)).toHaveText([twice]);
  });
}

test("assistant-ui has no twin without the kit, and so no switch", async ({ app }) => {
  await app.open("Partial work", "In assistant-ui");
  await expect(app.box).toBeVisible();
  await expect(app.button("Without the kit")).toHaveCount(0);
});
