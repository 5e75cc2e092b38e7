import { test as base } from "@playwright/test";
import { expect } from "problem-ui/playwright";

export const EACH_ONCE = ["Customer", "Invoice", "Email"];
export const TWO_RECORDS = ["cus_2041", "inv_2042"];

/** Does something that sends a message, and waits for the whole reply. */
export async function untilReply(page, send) {
  const reply = page.waitForResponse(/\/api\/(plain-)?chat\//);
  await send();
  await (await reply).finished();
  await expect(page.getByRole("region", { name: "Conversation" })).toHaveAttribute("data-status", "ready");
}

/** The example in development mode, and so in StrictMode, against its real server. */
export const test = base.extend({
  // Loading its modules takes longer than most scenarios, so each worker walks them in one page, as a person does.
  sharedPage: [
    async ({ browser }, use, { project }) => {
      const { baseURL, locale, timezoneId } = project.use;
      const page = await (await browser.newContext({ baseURL, locale, timezoneId })).newPage();
      await page.goto("/");
      await use(page);
      await page.context().close();
    },
    { scope: "worker" },
  ],

  async page({ sharedPage: page }, use) {
    const viewport = page.viewportSize();
    await use(page);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme: "light" });
    await page.evaluate(() => localStorage.clear());
  },

  async app({ page, request }, use, testInfo) {
    const crashes = [];
    const onCrash = (error) => crashes.push(error);
    page.on("pageerror", onCrash);
    const workspace = () => new URL(page.url()).searchParams.get("workspace");
    const get = async (path) => (await request.get(`/api/${path}`)).json();
    const books = () => get(`invoicing/${workspace()}/books`);
    const button = (name) => page.getByRole("main").getByRole("button", { name, exact: true }).last();

    /** Starts a new run with this control, and waits until the last run's page has gone. */
    async function startWith(control) {
      const previous = await page.evaluateHandle(() => document.querySelector("main"));
      await control.click();
      await page.waitForFunction((main) => !main?.isConnected && document.querySelector("aside"), previous);
    }

    const app = {
      button,
      action: (kind) => page.locator(`[data-action="${kind}"]`).last(),
      card: page.locator("[data-problem]").last(),
      box: page.getByRole("textbox", { name: "Message" }),
      records: page.getByRole("region", { name: "Records on the server" }),
      made: async () => (await books()).records.map(({ type }) => type),
      requestsTo: async (route) => (await books()).requests.filter((sent) => sent.route === route),
      setFaults: (data) => request.put(`/api/invoicing/${workspace()}/faults`, { data }),
      prompt: async () => (await get(`model/${workspace()}`)).prompt,
      /** The tool results in the model's last prompt. */
      results: async () =>
        (await app.prompt()).flatMap(({ role, content }) =>
          role === "tool" ? content.map(({ output }) => output.value) : [],
        ),
      async open(name, group) {
        const entry = page.getByRole("button", { name, exact: true, includeHidden: true });
        const section = (group ? page.getByRole("group", { name: group }) : page.locator("nav details"))
          .filter({ has: entry })
          .first();
        if ((await section.getAttribute("open")) === null) await section.locator("summary").click();
        await startWith(section.locator(entry));
      },
      switchTo: (name) => startWith(button(name)),
      /** Sends what is in the message box, or these words. */
      async say(text) {
        if (text) await app.box.fill(text);
        await untilReply(page, () => app.box.press("Enter"));
      },
      /** Takes an action on a chat's card. */
      choose: (kind) => untilReply(page, () => app.action(kind).click()),
      /** Presses any other button that sends a message. */
      press: (name) => untilReply(page, () => button(name).click()),
      /** Proves what the person sees, and keeps a picture of it. */
      async shows(expected, card = app.card) {
        await expect(card).toShowProblem(expected);
        await testInfo.attach("card", { body: await page.screenshot(), contentType: "image/png" });
      },
    };
    await use(app);
    await expect(page.getByRole("main")).toShowNoInternals();
    page.off("pageerror", onCrash);
    expect(crashes).toEqual([]);
  },
});
