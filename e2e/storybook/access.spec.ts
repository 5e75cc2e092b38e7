import { test } from "@playwright/test";
import { expect } from "problem-ui/playwright";
import { NOW, openStory } from "../support/stories.js";

const focused = (page) => page.locator(":focus");
const card = (page) => page.locator("[data-problem]");

test("the keyboard reaches every control in order, the waiting one included", async ({ page }) => {
  await openStory(page, "states--partial-work");
  await expect(focused(page)).toHaveCount(0);
  const names = [
    "cus_4Q2m",
    "inv_2041",
    "Hide countdown",
    "Continue with the rest",
    "Skip the rest",
    "Copy for support",
    /Details/,
  ];
  for (const name of names) {
    await page.keyboard.press("Tab");
    await expect(focused(page)).toHaveText(name);
    await expect(focused(page)).toHaveCSS("outline-style", "solid");
  }
  await page.keyboard.press("Enter");
  await expect(page.getByText("Reference: req_8f2c")).toBeVisible();
});

test("focus stays with the card as its buttons come and go", async ({ page }) => {
  await openStory(page, "states--asking-the-person");
  await page.getByRole("button", { name: "It did not" }).press("Enter");
  await expect(card(page)).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(focused(page)).toHaveAttribute("aria-busy", "true");
  await expect(card(page)).toShowProblem({ title: "Resolved" });
  await expect(card(page)).toBeFocused();
});

test("a wait is announced at its start and its end, and never as it ticks", async ({ page }) => {
  await page.clock.install({ time: NOW });
  await page.addInitScript(() => {
    window.heard = [];
    new MutationObserver((changes) => {
      const live = changes.filter(({ target }) => target.closest?.('[aria-live="polite"], [role="alert"]'));
      window.heard.push(...live.map(({ target }) => target.textContent));
    }).observe(document, { childList: true, characterData: true, subtree: true });
  });
  await openStory(page, "states--partial-work");
  await page.clock.runFor(35_000);
  await expect
    .poll(() => page.evaluate(() => window.heard))
    .toEqual([
      expect.stringMatching(/^The invoice was not sent\..*Temporary\. You can continue in/),
      "The wait is over. You can continue now.",
    ]);
});

test("the ticking can be stopped", async ({ page }) => {
  await page.clock.setFixedTime(NOW);
  await openStory(page, "states--partial-work");
  await page.getByRole("button", { name: "Hide countdown" }).press("Enter");
  await expect(page.getByRole("timer")).toHaveText(/after 12:00:28.PM UTC/);
  await expect(focused(page)).toHaveText("Show countdown");
});

test("an ID, every ID and the report can be copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await openStory(page, "extremes--thousand-steps");
  await page.getByRole("button", { name: /con_4002/ }).click();
  await expect.poll(clipboard).toBe("con_4002");
  await expect(page.getByRole("listitem").filter({ hasText: "con_4002" }).getByText("Copied.")).toBeVisible();
  await page.getByRole("button", { name: "Copy all IDs" }).click();
  await expect.poll(async () => (await clipboard()).split("\n").length).toBe(500);
  await page.getByRole("button", { name: "Copy for support" }).click();
  await expect.poll(clipboard).toMatch(/^Some contacts were not imported[\s\S]*con_4998/);
});

test("a long list opens a page at a time, and focus goes to the first new row", async ({ page }) => {
  await openStory(page, "extremes--thousand-steps");
  await page.getByText("Show 996 more").click();
  await page.getByRole("button", { name: "Show 100 more" }).press("Enter");
  await expect(focused(page)).toContainText("Contact 202");
  await expect(focused(page)).toBeInViewport();
  await expect(card(page).locator('[data-part="fold"] li')).toHaveCount(200);
});

test("Enter in the ID box gives the answer", async ({ page }) => {
  await openStory(page, "states--asking-for-the-id");
  await page.getByRole("textbox").fill("inv_77");
  await page.keyboard.press("Enter");
  await expect(card(page)).toShowProblem({ outcome: "partial", createdIds: ["cus_4Q2m", "inv_77"] });
});

test("a light page keeps a light card when the system is dark", async ({ page }) => {
  await openStory(page, "states--unknown-outcome");
  const light = await card(page).screenshot();
  await page.emulateMedia({ colorScheme: "dark" });
  expect((await card(page).screenshot()).equals(light)).toBe(true);
});
