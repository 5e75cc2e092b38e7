import {
  type ExpectMatcherState,
  type Locator,
  type MatcherReturnType,
  type Page,
  test,
} from "@playwright/test";
import type { ExpectedProblem } from "./card/differences.js";
import { inspectCard } from "./card/inspectCard.js";
import { retryAssertion, type WaitOptions } from "./retryAssertion.js";

const queues = new WeakMap<Page, Promise<unknown>>();

/** An inspection scrolls and repaints the page, so two at once would photograph each other's work. */
function inTurn<T>(page: Page, task: () => Promise<T>): Promise<T> {
  const result = (queues.get(page) ?? Promise.resolve()).then(task, task);
  queues.set(page, result);
  return result;
}

async function attachScreenshot(page: Page, taken: Buffer | undefined): Promise<void> {
  try {
    const body = taken ?? (await page.screenshot({ caret: "initial" }));
    await test.info().attach("toShowProblem", { body, contentType: "image/png" });
  } catch {
    // Outside a test there is no report to attach to, and the failure itself matters more.
  }
}

/**
 * Asserts that the locator is a problem card whose title, limit, actions and expected IDs a person could
 * read, scrolling if need be. It judges by screenshots and needs no baseline image.
 */
export async function toShowProblem(
  this: ExpectMatcherState,
  locator: Locator,
  expected: ExpectedProblem = {},
  { timeout }: WaitOptions = {},
): Promise<MatcherReturnType> {
  if (typeof locator?.page !== "function") {
    throw new TypeError('toShowProblem needs a Locator, such as page.locator("[data-problem]").');
  }
  const page = locator.page();
  let screenshot: Buffer | undefined;

  const result = await retryAssertion(this, {
    name: "toShowProblem",
    locator,
    timeout,
    faultless: "The card matches, and a person could read it.",
    async findFaults() {
      const inspection = await inTurn(page, () => inspectCard(locator, expected));
      screenshot = inspection.screenshot;
      return inspection.faults;
    },
  });

  if (result.pass === this.isNot) await attachScreenshot(page, screenshot);
  return result;
}
