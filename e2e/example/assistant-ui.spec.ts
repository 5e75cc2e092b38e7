import { expect } from "problem-ui/playwright";
import { SCENARIOS } from "../../examples/chat/scenarios.js";
import { EACH_ONCE, test } from "./fixtures.js";

const SECTION = "In assistant-ui";

test("partial work, a reload and a resume", async ({ page, app }) => {
  await app.open("Partial work", SECTION);
  await app.setFaults([{ route: "POST /emails", kind: "rate_limit", seconds: 1 }]);
  await app.press(SCENARIOS.partial.prompt);
  const partial = {
    duration: "temporary",
    createdIds: ["cus_2041", "inv_2042"],
    actions: ["resume", "skip", "escalate"],
  };
  await app.shows(partial);
  await expect(page.locator(".tool")).toHaveCount(0);
  await page.reload();
  await app.shows(partial);
  await app.choose("resume");
  await app.shows({ title: "Resolved", createdIds: partial.createdIds });
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("a stopped write stays unconfirmed when a new message marks it as cancelled", async ({ page, app }) => {
  await app.open("Stop in mid-write", SECTION);
  await app.button(SCENARIOS.stop.prompt).click();
  await page.waitForFunction(() =>
    Object.values(localStorage).join().includes('"Create invoice","status":"unknown"'),
  );
  await expect.poll(app.made, { intervals: [50] }).toEqual(["Customer", "Invoice"]);
  await app.button("Stop").click();
  await app.say("Hello?");
  await app.shows({ outcome: "unknown", createdIds: ["cus_2041"] });
  await app.choose("check_status");
  await app.choose("resume");
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("a failure of the route gets a card", async ({ page, app }) => {
  await app.open("Partial work", SECTION);
  await app.setFaults([]);
  await page.route(
    /\/api\/chat\//,
    (route) => route.fulfill({ status: 429, headers: { "Retry-After": "1" } }),
    { times: 1 },
  );
  await app.button(SCENARIOS.partial.prompt).click();
  await app.shows({ title: "request limit", duration: "temporary" });
  await app.choose("retry");
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});
