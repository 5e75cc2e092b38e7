import { test } from "@playwright/test";
import { expect } from "problem-ui/playwright";
import { openStory, switchStory } from "../support/stories.js";

const card = (page) => page.locator("[data-problem]");
const boxesOf = (locator) =>
  locator.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

test("buttons stack evenly in a narrow column, on a phone or not", async ({ page }) => {
  async function expectStacked() {
    const boxes = await boxesOf(page.locator('[data-part="actions"] button:not([data-part])'));
    expect(boxes.length).toBeGreaterThan(1);
    expect(new Set(boxes.map(({ left, width }) => `${left} ${width}`)).size).toBe(1);
  }
  await openStory(page, "states--partial-work", "width:320px");
  await expectStacked();
  await page.setViewportSize({ width: 320, height: 720 });
  for (const id of ["states--asking-the-person", "kinds--needs-decision", "states--banner"]) {
    await switchStory(page, id);
    await expectStacked();
  }
});

test("an English reason has lines of its own in an Arabic card", async ({ page }) => {
  await openStory(page, "kinds--forbidden", "locale:ar;width:320px");
  const { lastEnglish, firstArabic } = await page.locator('[data-part="reason"]').evaluate((reason) => {
    const linesOf = (node) => {
      const range = new Range();
      range.selectNodeContents(node);
      return [...range.getClientRects()];
    };
    return { lastEnglish: linesOf(reason).at(-1).bottom, firstArabic: linesOf(reason.nextSibling)[0].top };
  });
  expect(firstArabic).toBeGreaterThanOrEqual(lastEnglish - 1);
});

test("the words follow the connection", async ({ page, context }) => {
  await openStory(page, "states--after-being-offline");
  await context.setOffline(true);
  await expect(card(page)).toContainText(/You are offline.*when you are back online/);
  await context.setOffline(false);
  await expect(card(page)).toContainText(/You were offline.*You can try again now/);
});

test("with no set-up the text is the host's size", async ({ page }) => {
  await openStory(page, "states--partial-work");
  await page.addStyleTag({ content: ".stage { font-size: 13px !important }" });
  await expect(page.locator('[data-part="detail"]')).toHaveCSS("font-size", "13px");
});

test("under the shadcn theme the text is the host's size, and buttons have an edge in light and dark", async ({
  page,
}) => {
  await openStory(page, "theming--shadcn");
  await expect(page.locator('[data-part="detail"]')).toHaveCSS("font-size", "14px");
  for (const theme of ["light", "dark"]) {
    await page.locator(".stage").evaluate((stage, theme) => stage.setAttribute("data-theme", theme), theme);
    const contrast = await page.getByRole("button", { name: "Copy for support" }).evaluate((button) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      // The edge may be translucent, so it is painted over the surface.
      function paint(colour) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => (value / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      }
      const surface = paint(getComputedStyle(button.closest(".pui")).backgroundColor);
      const edge = paint(getComputedStyle(button).borderTopColor);
      return Math.max(surface / edge, edge / surface);
    });
    expect(contrast, theme).toBeGreaterThanOrEqual(3);
  }
});

test("a field's link goes to its input, and leaves the address alone", async ({ page }) => {
  await openStory(page, "components-problemprovider--basic");
  const address = page.url();
  await page.getByRole("link", { name: "Days" }).click();
  await expect(page.getByRole("textbox")).toBeFocused();
  expect(page.url()).toBe(address);
});
