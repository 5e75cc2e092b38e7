import { test } from "@playwright/test";
import { expect } from "problem-ui/playwright";
import { openStory } from "../support/stories.js";

const transcript = (page) => page.getByRole("region", { name: "Transcript" });
const firstCard = (page) => page.locator("[data-problem]").first();
const isSkipped = (card) =>
  card.evaluate((root) => !root.firstChild.checkVisibility({ contentVisibilityAuto: true }));

test.beforeEach(async ({ page }) => {
  await openStory(page, "extremes--sixty-cards");
  await page.evaluate(() => {
    window.afterFrames = async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    };
  });
  expect(await isSkipped(firstCard(page))).toBe(true);
});

test("a transcript sticks to its bottom", async ({ page }) => {
  const gap = () =>
    transcript(page).evaluate(async (list) => {
      await window.afterFrames();
      return list.scrollHeight - list.scrollTop - list.clientHeight;
    });
  for (let added = 0; added < 5; added++) {
    await page.getByRole("button", { name: "Add a card" }).click();
    expect(await gap()).toBeLessThanOrEqual(1);
  }
});

test("it does not jump as it is scrolled up to the top", async ({ page }) => {
  const jumps = await transcript(page).evaluate(async (list) => {
    const found = [];
    while (list.scrollTop > 0) {
      const { top } = list.getBoundingClientRect();
      const watched = [...list.children].find((card) => card.getBoundingClientRect().bottom > top);
      const step = Math.min(300, list.scrollTop);
      const expected = watched.getBoundingClientRect().top + step;
      list.scrollBy(0, -step);
      await window.afterFrames();
      found.push(Math.abs(watched.getBoundingClientRect().top - expected));
    }
    return found;
  });
  expect(jumps.length).toBeGreaterThan(30);
  expect(Math.max(...jumps)).toBeLessThanOrEqual(1);
});

test("a skipped card can be searched for", async ({ page }) => {
  // A text fragment goes through the browser's own find-in-page, which no script can open.
  await page.goto(`${page.url()}#:~:text=Invoice%201%20was`);
  await expect(firstCard(page)).toBeInViewport();
});

test("a skipped card can be scrolled to and read", async ({ page }) => {
  await expect(firstCard(page)).toShowProblem({ title: "Invoice 1 was", createdIds: ["line_1_1"] });
});
