import { getRequestListener } from "@hono/node-server";
import { test as base } from "@playwright/test";
import { jsonSchema, tool } from "ai";
import { guardedResponse } from "problem-ui/ai-sdk/server";
import { expect } from "problem-ui/playwright";
import { build, preview } from "vite";
import { scriptedModel } from "../../src/testing/scriptedModel.js";
import { alias } from "../../vite.config.js";

const SECRET = "correct-horse-battery";
const INPUT = { email: "alice@example.com", password: SECRET };

/** The model pays whenever the person has spoken last. */
const chatRoute = async (request) =>
  guardedResponse({
    chatId: crypto.randomUUID(),
    model: scriptedModel(({ prompt }) => (prompt.at(-1).role === "user" ? [["pay", INPUT]] : undefined)),
    messages: (await request.json()).messages,
    tools: { pay: tool({ inputSchema: jsonSchema({ type: "object" }) }) },
    effects: { pay: "write" },
  });

const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project, workerIndex }) => {
      const listener = getRequestListener(chatRoute, { overrideGlobalObjects: false });
      const config = {
        configFile: false,
        logLevel: "error",
        root: `${import.meta.dirname}/fixture`,
        resolve: { alias },
        build: { outDir: `${project.outputDir}/page-tools-${workerIndex}`, emptyOutDir: true },
        preview: { host: "127.0.0.1", port: 0 },
        plugins: [
          {
            name: "chat",
            configurePreviewServer: (server) => void server.middlewares.use("/api/chat", listener),
          },
        ],
      };
      await build(config);
      const server = await preview(config);
      await use(server.resolvedUrls.local[0]);
      await server.close();
    },
    { scope: "worker" },
  ],

  /** The requests that have reached the API, each of which waits for `confirm`. */
  async payments({ context }, use) {
    const payments = [];
    await context.route("**/payments", (route) => {
      const json = { id: `pay_${payments.length + 1}`, receipt: SECRET };
      payments.push({ confirm: () => route.fulfill({ status: 201, json }) });
    });
    await use(payments);
    expect(payments).toHaveLength(1);
  },
});

const send = (page) => page.getByRole("button", { name: "Send", exact: true }).click();
const card = (page) => page.locator("[data-problem]").last();

test("of two tabs that ask together, one pays and the other shows its result", async ({
  context,
  site,
  payments,
}) => {
  const tabs = [await context.newPage(), await context.newPage()];
  await Promise.all(tabs.map((tab) => tab.goto(site)));
  await Promise.all(tabs.map(send));
  await expect.poll(() => payments.length).toBe(1);
  await payments[0].confirm();
  for (const tab of tabs) await expect(tab.getByText("Answer.")).toBeVisible();
  const cards = await Promise.all(tabs.map((tab) => tab.locator("[data-problem]").allTextContents()));
  expect(cards.flat()).toEqual([expect.stringMatching(/Already done.*pay_1/)]);
});

test("after a reload in mid-write, asking again asks whether it went through", async ({
  page,
  site,
  payments,
}) => {
  await page.goto(site);
  await send(page);
  await expect.poll(() => payments.length).toBe(1);
  // The page that was closed holds its lease until that lapses.
  await page.clock.install({ time: Date.now() + 20_000 });
  await page.reload();
  await send(page);
  await expect(card(page)).toShowProblem({ outcome: "unknown" });
  await expect(card(page)).toContainText("alice@example.com");
  await page.getByRole("button", { name: "It went through" }).click();
  await expect(card(page).getByRole("button", { name: "Do it again" })).toBeVisible();
});

test("the browser stores neither the input's secret nor the result", async ({
  page,
  context,
  site,
  payments,
}) => {
  await page.goto(site);
  await send(page);
  await expect.poll(() => payments.length).toBe(1);
  await payments[0].confirm();
  await expect(page.getByText("Answer.")).toBeVisible();
  const stored = JSON.stringify(await context.storageState({ indexedDB: true }));
  expect(stored).toContain("pay_1");
  expect(stored).not.toContain(SECRET);
});

const WAYS_TO_CLEAR = {
  "the page deletes the database": (page) =>
    page.evaluate(
      () => new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase("problem-ui"), { onsuccess })),
    ),
  async "the person clears the site's data"(page) {
    const browser = await page.context().newCDPSession(page);
    await browser.send("Storage.clearDataForOrigin", {
      origin: new URL(page.url()).origin,
      storageTypes: "all",
    });
  },
};

for (const [name, clear] of Object.entries(WAYS_TO_CLEAR))
  test(`writes go on after ${name}`, async ({ page, site }) => {
    let count = 0;
    await page.route("**/payments", (route) =>
      route.fulfill({ status: 201, json: { id: `pay_${++count}` } }),
    );
    await page.goto(site);
    await send(page);
    await expect(page.getByText("Answer.")).toBeVisible();
    await clear(page);
    await send(page);
    await expect.poll(() => count).toBe(2);
    await expect(card(page)).toBeHidden();
  });
