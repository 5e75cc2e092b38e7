import { test as base, type Frame, type Locator, type Page } from "@playwright/test";
import { build, type InlineConfig, preview } from "vite";
import { alias } from "../../vite.config.js";
import type { CardSetup } from "./fixture/main.js";
import { partialWork } from "./problems.js";

export interface Setup extends Partial<CardSetup> {
  /** The host's own styles. */
  css?: string;
}

interface Sites {
  /** The fixture page. */
  chat: string;
  /** The same page on another port, under a strict Content-Security-Policy. */
  strict: string;
}

interface Fixtures {
  /** Opens the fixture page with a card in it. */
  show(setup?: Setup): Promise<Locator>;
  /** Does the same inside a cross-origin iframe, and gives the outer page these styles. */
  showInFrame(outerCss: string, setup?: Setup): Promise<Locator>;
}

/** Adds styles in a way that a Content-Security-Policy allows. */
function addStyles(target: Page | Frame, css: string): Promise<void> {
  return target.evaluate(async (css) => {
    document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(css));
  }, css);
}

export async function mount(
  target: Page | Frame,
  url: string,
  { css = "", ...card }: Setup = {},
): Promise<Locator> {
  await target.goto(url);
  await addStyles(target, css);
  await target.evaluate((setup) => showCard(setup), {
    problem: partialWork,
    handles: ["resume", "skip"],
    ...card,
  });
  return target.locator("[data-problem]");
}

export const test = base.extend<Fixtures, { sites: Sites }>({
  // Every test loads its page afresh, and a new context would cost more than most of them do.
  reuseContext: true,

  sites: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project, workerIndex }) => {
      const config: InlineConfig = {
        configFile: false,
        logLevel: "error",
        root: `${import.meta.dirname}/fixture`,
        resolve: { alias },
        build: { outDir: `${project.outputDir}/matcher-page-${workerIndex}`, emptyOutDir: true },
      };
      await build(config);
      const serve = (headers = {}) =>
        preview({ ...config, preview: { host: "127.0.0.1", port: 0, headers, cors: true } });
      const chat = await serve();
      const strict = await serve({
        "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'",
      });
      await use({ chat: chat.resolvedUrls?.local[0] ?? "", strict: strict.resolvedUrls?.local[0] ?? "" });
      await Promise.all([chat.close(), strict.close()]);
    },
    { scope: "worker" },
  ],

  show: ({ page, sites }, use) => use((setup) => mount(page, sites.chat, setup)),

  showInFrame: ({ page, sites }, use) =>
    use(async (outerCss, setup) => {
      await page.goto(sites.chat);
      await addStyles(page, `iframe { width: 520px; height: 460px; } ${outerCss}`);
      const attached = page.waitForEvent("frameattached");
      await page.locator("#message").evaluate((message) => {
        const frame = document.createElement("iframe");
        // A sandboxed frame gets a process of its own, as a frame from another site does.
        frame.sandbox.add("allow-scripts");
        message.append(frame);
      });
      return mount(await attached, sites.strict, setup);
    }),
});

/** The message of an assertion that must fail. */
export function failureOf(assertion: Promise<unknown>): Promise<string> {
  return assertion.then(
    () => Promise.reject(new Error("The assertion passed, and it should have failed.")),
    (error: Error) => error.message,
  );
}

/** For a page that stands still, one try says as much as many. */
export const ONE_TRY = { timeout: 1 };
