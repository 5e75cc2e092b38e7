import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base } from "@playwright/test";
import { expect } from "problem-ui/playwright";

const EACH_ONCE = ["Customer", "Invoice", "Email"];
const TWO_RECORDS = ["cus_2041", "inv_2042"];
const CONTINUE = "Continue with the rest";
const limited = { route: "POST /emails", kind: "rate_limit" };

const card = (page) => page.locator("[data-problem]").last();

async function press(page, name) {
  const reply = page.waitForResponse(/\/api\/chat\//);
  await page.getByRole("button", { name, exact: true }).last().click();
  await (await reply).finished();
  await expect(page.getByRole("region", { name: "Conversation" })).toHaveAttribute("data-status", "ready");
}

const test = base.extend({
  async app({ page, request }, use) {
    const id = crypto.randomUUID();
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    const made = async () =>
      (await (await request.get(`/api/invoicing/${id}/books`)).json()).records.map(({ type }) => type);
    async function open(...faults) {
      await request.put(`/api/invoicing/${id}/faults`, { data: faults });
      await page.goto(`/#${id}`);
    }
    await use({ open, made });
    await expect.poll(made).toEqual(EACH_ONCE);
    expect(complaints).toEqual([]);
  },
});

test("half-done work is resumed after a reload", async ({ page, app }) => {
  await app.open(limited);
  await press(page, "Send");
  await page.reload();
  await expect(card(page)).toShowProblem({
    createdIds: TWO_RECORDS,
    actions: ["resume", "skip", "escalate"],
  });
  await press(page, CONTINUE);
  await page.reload();
  await expect(card(page)).toShowProblem({ title: "Resolved" });
});

test("an answer about an unknown outcome is heard, though its metadata is never stored", async ({
  page,
  app,
}) => {
  await app.open({ route: "POST /emails", kind: "unavailable" });
  await press(page, "Send");
  await expect(card(page)).toShowProblem({ outcome: "unknown", createdIds: TWO_RECORDS });
  await press(page, "It did not");
  await page.reload();
  await press(page, CONTINUE);
});

test("Continue in a second tab only shows the state now", async ({ page, context, app }) => {
  await app.open(limited);
  await press(page, "Send");
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(card(second)).toShowProblem({ outcome: "partial" });
  await press(page, CONTINUE);
  await press(second, CONTINUE);
  await expect(card(second)).toShowProblem({
    title: "It went through",
    createdIds: [...TWO_RECORDS, "eml_2043"],
  });
});

test("an edited message gets the earlier result", async ({ page, app }) => {
  await app.open();
  await press(page, "Send");
  page.once("dialog", (dialog) => dialog.accept("Invoice Acme for three days, please."));
  await press(page, "Edit");
  await expect(card(page)).toShowProblem({ title: "Already done", createdIds: [...TWO_RECORDS, "eml_2043"] });
});

test("after a reload in mid-write there is a card, and asking again repeats nothing", async ({
  page,
  app,
}) => {
  await app.open({ route: "POST /invoices", kind: "slow" });
  await page.getByRole("button", { name: "Send" }).click();
  await expect.poll(app.made, { intervals: [50] }).toEqual(["Customer", "Invoice"]);
  await page.reload();
  await expect(card(page)).toShowProblem({ outcome: "unknown", actions: ["check_status", "escalate"] });
  await page.getByLabel("Message").fill("Invoice Acme for 3 days.");
  await press(page, "Send");
  await expect(card(page)).toShowProblem({ title: "Already done" });
});

base("the guide's port is this app's, in at most 30 changed lines", () => {
  const read = (path) => readFileSync(resolve(import.meta.dirname, "../..", path), "utf8");
  const source = ["route.ts", "Chat.tsx"].map((file) => read(`examples/stored-chat/${file}`)).join("\n");
  const diffs = [...read("docs/porting.md").matchAll(/```diff\n(.*?)```/gs)].flatMap(([, diff]) =>
    diff.split("\n"),
  );
  const kept = diffs.filter((line) => /^[+ ]/.test(line)).map((line) => line.slice(1).trim());
  expect(kept.filter((line) => !source.includes(line))).toEqual([]);
  const changed = diffs.filter((line) => /^[+-]/.test(line));
  expect([changed.length > 10, changed.length <= 30]).toEqual([true, true]);
});
