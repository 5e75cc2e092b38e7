import { expect } from "problem-ui/playwright";
import { SCENARIOS } from "../../examples/chat/scenarios.js";
import { EACH_ONCE, test } from "./fixtures.js";

const SECTION = "In assistant-ui";

test("partial work, a reload and a resume", async ({ page, app }) => {
  await app.open(SECTION, "Partial work");
  await app.send(SCENARIOS.partial.prompt);
  const partial = {
    duration: "temporary",
    createdIds: ["cus_2041", "inv_2042"],
    actions: ["resume", "skip", "escalate"],
  };
  await app.shows(partial);
  await expect(page.locator(".tool")).toHaveCount(0);
  await page.reload();
  await app.shows(partial);
  await app.send("Continue with the rest");
  await page.reload();
  await app.shows({ title: "Resolved", createdIds: partial.createdIds });
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("a stopped write stays unconfirmed when a new message marks it as cancelled", async ({ page, app }) => {
  await app.open(SECTION, "Stop in mid-write");
  await app.button(SCENARIOS.stop.prompt).click();
  await page.waitForFunction(() =>
    Object.values(localStorage).join().includes('"Create invoice","status":"unknown"'),
  );
  await expect.poll(app.made, { intervals: [50] }).toEqual(["Customer", "Invoice"]);
  await app.button("Stop").click();
  await page.getByLabel("Message").fill("Hello?");
  await app.send();
  await app.shows({ outcome: "unknown", createdIds: ["cus_2041"] });
  await app.send("Check status");
  await app.send("Continue with the rest");
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});

test("a failure of the route gets a card", async ({ page, app }) => {
  await app.open(SECTION, "Partial work");
  await app.setFaults([]);
  await page.route(
    /\/api\/chat\//,
    (route) => route.fulfill({ status: 429, headers: { "Retry-After": "1" } }),
    { times: 1 },
  );
  await app.button(SCENARIOS.partial.prompt).click();
  await app.shows({ title: "request limit", duration: "temporary" });
  await app.send("Try again");
  await expect(page.getByText("Done. Its ID is inv_2042.")).toBeVisible();
  expect(await app.made()).toEqual(EACH_ONCE);
});
