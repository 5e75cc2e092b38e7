import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page, test } from "@playwright/test";

const NOW = "2030-01-15T09:00:00.000Z";

const card = (page: Page): Locator => page.locator("[data-problem]");
const panel = (page: Page, name: string): Locator => page.getByRole("region", { name });
const lacks = (page: Page): Locator => panel(page, "What the error contract lacks").locator("strong");
const paste = (page: Page, text: string): Promise<void> =>
  page.getByLabel("Your reply or exception").fill(text);

async function jsonIn(page: Page, name: string): Promise<unknown> {
  return JSON.parse(await panel(page, name).locator("pre").innerText());
}

async function open(page: Page, theme = "light"): Promise<void> {
  await page.clock.setFixedTime(NOW);
  await page.goto(`/iframe.html?id=playground--paste-a-reply&globals=theme:${theme}`);
  await expect(card(page)).toBeVisible();
}

test("curl output gives the card, the Problem, the payload and advice", async ({ page }) => {
  await open(page);
  await paste(
    page,
    '\ufeffHTTP/1.1 100 Continue\r\n\r\nHTTP/2 429 \r\nretry-after: 45\r\n\r\n{"message":"Slow down."}',
  );

  await expect(card(page).getByRole("timer")).toHaveText("You can try again in 45 seconds.");
  await expect(lacks(page)).toHaveText(["No stable type", "No reference"]);
  expect(await jsonIn(page, "The Problem")).toMatchObject({
    kind: "rate_limited",
    detail: "Slow down.",
    retryAt: "2030-01-15T09:00:45.000Z",
  });
  expect(await jsonIn(page, "The model’s payload")).toMatchObject({ kind: "rate_limited", retryable: true });
});

test("the status and the method decide how a bare body is read", async ({ page }) => {
  await open(page);
  await paste(page, '{"message":"The ledger did not answer."}');
  await expect(page.getByRole("status")).toContainText("The status is missing");
  await expect(card(page)).toHaveCount(0);

  await page.getByLabel("Status", { exact: true }).fill("504");
  await expect(card(page)).toHaveAttribute("data-outcome", "unknown");
  await page.getByLabel("Method").selectOption("GET");
  await expect(card(page)).toHaveAttribute("data-outcome", "not_started");
});

test("curl -v between two prompts fills in the method and the status, and a HAR offers its requests", async ({
  page,
}) => {
  await open(page);
  await paste(
    page,
    "me@box:~$ curl -v a.example\n> PUT / HTTP/2\n>\n< HTTP/2 404\n<\nNo such invoice.me@box:~$ ",
  );
  expect(await jsonIn(page, "The Problem")).toMatchObject({ detail: "No such invoice." });
  await expect(page.getByLabel("Method, as pasted")).toHaveValue("PUT");
  await expect(page.getByLabel("Status, as pasted")).toHaveValue("404");

  const entries = [200, 429, 403].map((status) => ({
    request: { method: "GET", url: "https://a.example/invoices" },
    response: { status, headers: [], content: { size: 0 } },
  }));
  await paste(page, JSON.stringify({ log: { entries } }));
  await expect(card(page)).toHaveAttribute("data-problem", "rate_limited");
  await page.getByLabel("Which of its 3 requests").selectOption("403 GET /invoices");
  await expect(card(page)).toHaveAttribute("data-problem", "forbidden");
});

test("a word joined to a prompt is asked about, and Firefox's headers give their delay", async ({ page }) => {
  await open(page);
  await paste(page, "HTTP/2 403\n\nForbiddenme@box:~$ ");
  await expect(page.getByRole("status")).toContainText("Delete the prompt");
  await expect(card(page)).toHaveCount(0);

  await paste(page, JSON.stringify({ responseHeaders: { headers: [{ name: "retry-after", value: "45" }] } }));
  await expect(page.getByRole("status")).toContainText("The status is missing");
  await page.getByLabel("Status", { exact: true }).fill("429");
  await expect(card(page).getByRole("timer")).toContainText("45 seconds");
});

test("bad input gets a message in place of the last card", async ({ page }) => {
  await open(page);
  await paste(page, '{"message": ');
  await expect(page.getByRole("status")).toContainText("This is not valid JSON.");
  await expect(card(page)).toHaveCount(0);
});

test("the card's actions invent no result, and a new sample starts afresh", async ({ page }) => {
  await open(page);
  await card(page).locator('[data-action="retry"]').click();
  await expect(panel(page, "The card")).toContainText("Your retry handler would run now.");
  await expect(card(page)).toHaveAttribute("data-state", "open");

  await page.getByRole("button", { name: "Leaky 500" }).click();
  await expect(panel(page, "The card")).not.toContainText("handler");
  // With nothing to check against, the card asks the person.
  await expect(card(page).getByRole("button", { name: "It went through" })).toBeVisible();
  await expect(lacks(page).first()).toHaveText("Internals are leaked");
  await expect(page.getByRole("region").filter({ hasText: /10\.0\.4\.17|\/srv\// })).toHaveCount(0);
});

for (const theme of ["light", "dark"]) {
  test(`every sample, and a mistake, fits 320 px with no axe violation in ${theme}`, async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 800 });
    await open(page, theme);

    async function expectUsable(): Promise<void> {
      expect((await new AxeBuilder({ page }).include(".stage").analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
    }

    const samples = await page.getByRole("group", { name: "Samples" }).getByRole("button").all();
    expect(samples.length).toBeGreaterThan(0);
    for (const sample of samples) {
      await sample.click();
      await expectUsable();
    }
    await paste(page, "{");
    await expectUsable();
  });
}
