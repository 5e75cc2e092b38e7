import { expect, test } from "@playwright/test";
import { compile } from "../support/compile.js";
import { openStory, stories } from "../support/stories.js";

const SHARED = [
  "problem",
  "handlers",
  "state",
  "announce",
  "statusChecked",
  "readOnly",
  "headingLevel",
  "unstyled",
];
const PROPS = {
  problemcard: [...SHARED, "variant", "context"],
  problemview: [...SHARED, "variant"],
  problemroot: [...SHARED, "children"],
  problemprovider: ["handlers", "messages", "locale", "timeZone", "announce", "countdown", "describeField"],
  problemtitle: ["render"],
  problemactions: ["render"],
};

test("each component's page explains every prop, and has a control for it", async ({ page }) => {
  for (const [component, props] of Object.entries(PROPS)) {
    await page.goto(`/iframe.html?id=components-${component}--docs&viewMode=docs`);
    for (const prop of props) {
      const name = page.locator("td:first-child").getByText(prop, { exact: true });
      const cells = page.locator("#storybook-docs .docblock-argstable tr", { has: name }).locator("> td");
      await expect(cells.nth(1), prop).toContainText(/\w+ \w+ \w+.*\./);
      await expect(cells.nth(3).locator("input, button, select, textarea").first(), prop).toBeAttached();
    }
  }
});

test("a control changes the card and its code", async ({ page }) => {
  await page.goto("/iframe.html?id=components-problemcard--docs&viewMode=docs");
  await page.getByText("Show code").first().click();
  await page.getByRole("radio", { name: "banner" }).check();
  await expect(page.locator("[data-problem]").first()).toHaveAttribute("data-variant", "banner");
  await expect(page.locator("pre.prismjs").first()).toContainText(/from "problem-ui".*variant="banner"/s);
});

test("the code of every story on a docs page compiles by itself", async ({ page }) => {
  const documented = stories.filter(({ tags }) => tags.includes("autodocs"));
  await openStory(page, documented[0].id);
  const files = await page.evaluate(
    (ids) =>
      Promise.all(
        ids.map(async (storyId) => {
          const { parameters, initialArgs } = await window.__STORYBOOK_PREVIEW__.loadStory({ storyId });
          return {
            name: `${storyId}.tsx`,
            code: parameters.docs.source.transform("", { args: initialArgs }),
          };
        }),
      ),
    documented.map(({ id }) => id),
  );
  expect(files.length).toBeGreaterThan(60);
  compile("story-code", files);
});

test("Stop leaves the failure standing", async ({ page }) => {
  await openStory(page, "states--retrying-by-itself");
  await page.getByRole("button", { name: "Stop trying" }).click();
  await expect(page.locator('[data-state="open"]')).toContainText(/not available.*Try again/);
});

test("a simulated action says so", async ({ page }) => {
  await openStory(page, "kinds--forbidden");
  await page.getByRole("button", { name: "Request access" }).click();
  await expect(page.locator(".stage")).toContainText(
    /Ready to try again.*Simulated: the request_access handler/s,
  );
});

test("a recovery story shows that the API got each record once", async ({ page }) => {
  await openStory(page, "recovery--gain-access");
  await page.locator('[data-action="request_access"]').click();
  await page.getByRole("button", { name: "Continue with the rest" }).click();
  await expect(page.getByRole("region", { name: "Records in the API" }).getByRole("listitem")).toHaveText([
    /^Customer/,
    /^Invoice/,
    /^Email/,
  ]);
});

test("the dark theme paints the whole page", async ({ page }) => {
  await openStory(page, "kinds--busy", "theme:dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(16, 17, 20)");
});
