import type { ExpectMatcherState, Locator, MatcherReturnType, Page } from "@playwright/test";
import { shownText } from "./browser/shownText.js";
import { findInternals } from "./findInternals.js";
import { retryAssertion, type WaitOptions } from "./retryAssertion.js";

/** The text of every match, and of the frames inside them. */
async function textsIn(locator: Locator): Promise<string[]> {
  const texts = await locator.evaluateAll(shownText);
  for (const frame of await locator.locator("iframe:visible, :scope:is(iframe):visible").all()) {
    texts.push(...(await textsIn(frame.contentFrame().locator(":root"))));
  }
  return texts;
}

/** Asserts that a page or a locator shows no stack trace, secret, `[object Object]` or raw JSON. */
export function toShowNoInternals(
  this: ExpectMatcherState,
  target: Page | Locator,
  { timeout }: WaitOptions = {},
): Promise<MatcherReturnType> {
  const locator = "mainFrame" in target ? target.locator(":root") : target;
  return retryAssertion(this, {
    name: "toShowNoInternals",
    locator,
    timeout,
    faultless: "No stack trace, secret, [object Object] or raw JSON is shown.",
    async findFaults() {
      const texts = await textsIn(locator);
      if (texts.length === 0) throw new Error("No element matches the locator, so nothing was checked.");
      return findInternals(texts.join("\n"));
    },
  });
}
