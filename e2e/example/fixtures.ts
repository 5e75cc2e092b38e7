import { test as base } from "@playwright/test";
import { expect } from "problem-ui/playwright";

export const EACH_ONCE = ["Customer", "Invoice", "Email"];

/** The example in development mode, and so in StrictMode, against its real server. */
export const test = base.extend({
  async app({ page, request }, use, testInfo) {
    const crashes = [];
    page.on("pageerror", (error) => crashes.push(error));
    const workspace = () => new URL(page.url()).searchParams.get("workspace");
    const get = async (path) => (await request.get(`/api/${path}`)).json();
    const books = () => get(`invoicing/${workspace()}/books`);
    const button = (name) => page.getByRole("main").getByRole("button", { name, exact: true }).last();

    const app = {
      button,
      card: page.locator("[data-problem]").last(),
      made: async () => (await books()).records.map(({ type }) => type),
      requestsTo: async (route) => (await books()).requests.filter((sent) => sent.route === route),
      setFaults: (data) => request.put(`/api/invoicing/${workspace()}/faults`, { data }),
      prompt: async () => (await get(`model/${workspace()}`)).prompt,
      /** The tool results in the model's last prompt. */
      results: async () =>
        (await app.prompt()).flatMap(({ role, content }) =>
          role === "tool" ? content.map(({ output }) => output.value) : [],
        ),
      async open(section, name) {
        await page.goto("/");
        await page.getByRole("region", { name: section }).getByRole("button", { name, exact: true }).click();
        await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
      },
      /** Presses a button that sends a message, and waits for the whole reply. */
      async send(name = "Send") {
        const reply = page.waitForResponse(/\/api\/chat\//);
        await button(name).click();
        await (await reply).finished();
        await expect(page.getByRole("region", { name: "Conversation" })).toHaveAttribute(
          "data-status",
          "ready",
        );
      },
      photograph: async (name) =>
        testInfo.attach(name, { body: await page.screenshot(), contentType: "image/png" }),
      /** Proves what the person sees, and keeps a picture of it. */
      async shows(expected, card = app.card) {
        await expect(card).toShowProblem(expected);
        await app.photograph("card");
      },
    };
    await use(app);
    await app.photograph("end");
    await expect(page.getByRole("main")).toShowNoInternals();
    expect(crashes).toEqual([]);
  },
});
