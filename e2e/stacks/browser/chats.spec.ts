import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { getRequestListener } from "@hono/node-server";
import { test } from "@playwright/test";
import { expect } from "problem-ui/playwright";
import { createServer as createVite } from "vite";
import { alias } from "../../../vite.config.ts";
import { startModel } from "../startModel.js";

const model = await startModel();

async function listen(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** An API that turns the first invoice away. */
async function startBooks() {
  const records = [];
  let isBusy = true;
  process.env.BOOKS_URL = await listen(async (request, response) => {
    await json(request);
    const kind = request.url.slice(1);
    const refuses = kind === "invoice" && isBusy;
    if (refuses) isBusy = false;
    else records.push(kind);
    response.writeHead(refuses ? 429 : 201).end(JSON.stringify(refuses ? {} : { id: `${kind}_1` }));
  });
  return records;
}

let vite;
test.beforeAll(async () => {
  const server = { middlewareMode: true, ws: false };
  vite = await createVite({
    root: import.meta.dirname,
    configFile: false,
    resolve: { alias },
    server,
    logLevel: "error",
  });
});
test.afterAll(() => vite.close());

const CHATS = [
  { name: "LangGraph", server: "langGraphServer", path: `/?thread=${crypto.randomUUID()}` },
  { name: "CopilotKit", server: "copilotKitServer", path: "/" },
];

for (const { name, server, path } of CHATS) {
  test(`${name}'s chat shows half-done work, and finishes it once`, async ({ page }, { outputDir }) => {
    const records = await startBooks();
    const { serve } = await vite.ssrLoadModule(`../stacks/${server}.js`);
    const api = getRequestListener(await serve(true));
    const url = await listen((request, response) =>
      (/^\/(api|threads)\b/.test(request.url) ? api : vite.middlewares)(request, response),
    );
    // Nothing may leave this machine.
    await page.route(
      (address) => address.origin !== url,
      (route) => route.abort(),
    );
    await page.goto(url + path, { timeout: 120_000 });

    model.moves = [[["sendInvoice", { email: "alice@example.com" }]]];
    await page.getByRole("textbox").fill("Invoice Alice");
    await page.keyboard.press("Enter");
    const card = page.locator('[data-problem][data-state="open"]');
    await expect(card).toShowProblem({ duration: "temporary", createdIds: ["customer_1"] });
    await page.screenshot({ path: `${outputDir}/half-done.png` });

    await card.getByRole("button", { name: "Continue with the rest" }).dblclick();
    await expect(page.locator("[data-problem]")).toHaveAttribute("data-state", "resolved");
    expect(records).toEqual(["customer", "invoice"]);
    await page.screenshot({ path: `${outputDir}/resolved.png` });
  });
}
