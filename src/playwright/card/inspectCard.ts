import type { ElementHandle, Locator } from "@playwright/test";
import { findPassages } from "../browser/findPassages.js";
import { readFacts } from "../browser/readFacts.js";
import { differences, type ExpectedProblem } from "./differences.js";
import { findUnreadable } from "./findUnreadable.js";
import { framesAround } from "./frames.js";
import { withCleanup } from "./withCleanup.js";

export interface Inspection {
  faults: string[];
  /** The page at the moment when a word could not be read. */
  screenshot?: Buffer;
}

/** Checks the card once: its markup first, since that is cheap, and then its pixels. */
export function inspectCard(locator: Locator, expected: ExpectedProblem): Promise<Inspection> {
  return withCleanup(async (cleanup) => {
    const matches = (await locator.elementHandles()).map(cleanup.keep) as ElementHandle<Element>[];
    const [card] = matches;
    if (!card) return { faults: ["No element matches the locator."] };
    if (matches.length > 1)
      throw new Error(`The locator matches ${matches.length} elements. Narrow it to one card.`);

    const facts = await card.evaluate(readFacts);
    if (!facts) throw new Error("The element is not the root of a card: it has no data-problem attribute.");
    const outline = cleanup.keep(await card.evaluateHandle(findPassages, [...(expected.createdIds ?? [])]));
    const faults = [...differences(facts, expected), ...(await outline.evaluate(({ absent }) => absent))];
    if (faults.length > 0) return { faults };

    const page = locator.page();
    const frames = (await framesAround(card)).map(cleanup.keep);
    const fault = await findUnreadable({ page, outline, frames, cleanup });
    return fault
      ? { faults: [fault], screenshot: await page.screenshot({ caret: "initial" }) }
      : { faults: [] };
  });
}
