import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "problem-ui/playwright";
import { EACH_ONCE, test, untilReply } from "./fixtures.js";

const violations = async (page) =>
  (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`,
  );

test("a newcomer sees six scenarios, and finishes the first by keyboard", async ({ page, app }) => {
  await page.goto("/");
  await expect(page.getByRole("navigation").getByRole("button")).toHaveCount(6);
  await page.keyboard.press("Enter");
  await expect(app.box).toBeFocused();
  await expect(app.box).toHaveAccessibleDescription(/^Send the message\./);
  await app.setFaults([{ route: "POST /emails", kind: "rate_limit" }]);
  await untilReply(page, () => page.keyboard.press("Enter"));
  expect(await violations(page)).toEqual([]);

  // Back past the details and the two other actions.
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press("Shift+Tab");
  await expect(app.action("resume")).toBeFocused();
  await untilReply(page, () => page.keyboard.press("Enter"));
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("at 320 px the conversation has most of the screen, and the records are a press away", async ({
  page,
  app,
}) => {
  await app.open("Partial work");
  await page.setViewportSize({ width: 320, height: 568 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByRole("button", { name: "Scenarios" }).click();
  await app.open("A held repeat");
  await app.say();
  await app.shows({ actions: ["repeat", "skip"] });
  expect((await page.locator(".scroller").boundingBox()).height).toBeGreaterThan(360);
  await expect(app.box).toBeInViewport({ ratio: 1 });

  await app.choose("repeat");
  await page.getByRole("link", { name: "Duplicates: 1" }).click();
  await expect(app.records).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(await violations(page)).toEqual([]);
});

test("at 320 px a form's card comes into view", async ({ page, app }) => {
  await app.open("Validation at step two");
  await page.setViewportSize({ width: 320, height: 568 });
  await app.button("Send invoice").click();
  await expect(app.card.getByRole("heading")).toBeInViewport();
  const kitSwitch = await page.getByRole("group", { name: "Start this scenario again" }).boundingBox();
  expect(kitSwitch.y + kitSwitch.height).toBeLessThan((await page.locator(".sheet").boundingBox()).y);
});

test("a chat whose records the server has forgotten is not shown", async ({ page, app }) => {
  await app.open("Partial work");
  await app.say();
  // After a restart the browser has the messages of a workspace that the server has never heard of.
  await page.evaluate(() => {
    const address = new URL(location.href);
    const forgotten = crypto.randomUUID();
    localStorage.setItem(forgotten, localStorage.getItem(address.searchParams.get("workspace")));
    address.searchParams.set("workspace", forgotten);
    history.replaceState(null, "", address);
  });
  await page.reload();
  await expect(page.getByRole("heading", { name: "The server was restarted" })).toBeVisible();
  await expect(app.card).toHaveCount(0);
  await app.switchTo("Start this scenario again");
  await app.say();
  await app.shows({ outcome: "partial" });
});
