import { AxeBuilder } from "@axe-core/playwright";
import { test as base } from "@playwright/test";
import { expect } from "problem-ui/playwright";
import { NOW, openStory, stories, switchStory } from "../support/stories.js";

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

const axe = (page) => new AxeBuilder({ page }).setLegacyMode().include(".stage");
const violations = async (builder) =>
  (await builder.analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);

// The system draws a select's text, so that is left out.
const expectBaseline = (page, name) =>
  expect(page.locator(".stage")).toHaveScreenshot(`${name}.png`, { mask: [page.locator(".stage select")] });

async function expectLook(page, name) {
  await expect(page.locator("[data-problem]").last()).toShowProblem();
  // Further down, a list's offset depends on which cards have skipped layout so far.
  await page.getByRole("region").evaluateAll((lists) => lists.map((list) => list.scrollTo(0, 0)));
  await expectBaseline(page, name);
}

const test = base.extend({
  async page({ page }, use) {
    await page.clock.setFixedTime(NOW);
    await use(page);
  },
  // Loading Storybook takes longer than checking a story, so each worker walks the stories in one page.
  catalogue: [
    async ({ browser }, use, { project }) => {
      const { baseURL, locale, timezoneId } = project.use;
      const page = await (await browser.newContext({ baseURL, locale, timezoneId })).newPage();
      await page.clock.setFixedTime(NOW);
      await openStory(page, stories.at(-1).id);
      await use(page);
      await page.context().close();
    },
    { scope: "worker" },
  ],
});

for (const { id, tags } of stories) {
  test(`${id} in light and dark`, async ({ catalogue: page }) => {
    await switchStory(page, id);
    await expectLook(page, `${id}-light`);
    expect(await violations(axe(page).withTags(WCAG))).toEqual([]);

    // What the toolbar's switch does, without running the story again.
    await page.locator(".stage").evaluate((stage) => stage.setAttribute("data-theme", "dark"));
    await expectBaseline(page, `${id}-dark`);
    expect(await violations(axe(page).withRules(["color-contrast"]))).toEqual([]);
  });

  if (!tags.includes("main")) continue;

  test(`${id} in forced colours, at 320 px and right to left`, async ({ page }) => {
    await page.emulateMedia({ forcedColors: "active" });
    await openStory(page, id);
    await expectLook(page, `${id}-forced`);

    await page.emulateMedia({ forcedColors: "none" });
    await page.setViewportSize({ width: 320, height: 720 });
    await expectLook(page, `${id}-narrow`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

    await page.setViewportSize({ width: 1280, height: 720 });
    await openStory(page, id, "locale:ar;direction:rtl");
    // A story that sets its own language ignores the toolbar's.
    if ((await page.locator(".stage").getAttribute("lang")) === "ar") await expectLook(page, `${id}-rtl`);
  });
}

test("a baseline catches a changed digit and a changed tone", async ({ page }, { config }) => {
  test.skip(
    process.platform !== "linux" || /all|changed/.test(config.updateSnapshots),
    "It needs fixed baselines.",
  );
  const name = "states--wait-with-delay-light.png";
  const differs = () => expect(page.locator(".stage")).not.toHaveScreenshot(name, { timeout: 3000 });
  await openStory(page, "states--wait-with-delay");
  const style = await page.addStyleTag({ content: ":root { --pui-temporary: oklch(0.5 0.115 20) }" });
  await differs();
  await style.evaluate((element) => element.remove());
  await expect(page.locator(".stage")).toHaveScreenshot(name);
  await page.clock.setFixedTime(Date.parse(NOW) - 4 * 60_000);
  await expect(page.getByRole("timer")).toContainText("9 minutes");
  await differs();
});
