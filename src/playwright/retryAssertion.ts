import { setTimeout as sleep } from "node:timers/promises";
import type { ExpectMatcherState, Locator, MatcherReturnType } from "@playwright/test";

const PAUSES_MS = [50, 100, 250];
const LONG_PAUSE_MS = 500;

/** How long a matcher keeps trying. */
export interface WaitOptions {
  /** In milliseconds, or 0 for no limit. Defaults to the `expect` timeout of your Playwright config. */
  timeout?: number;
}

interface Assertion extends WaitOptions {
  name: string;
  locator: Locator;
  /** Lists what is wrong. It throws when it cannot tell, which satisfies neither the matcher nor `.not`. */
  findFaults: () => Promise<string[]>;
  /** What to say when `.not` finds nothing wrong. */
  faultless: string;
}

/** Tries until the page is as asserted or the time is up. A try that has begun runs to its end. */
export async function retryAssertion(
  { isNot, utils, timeout: configured }: ExpectMatcherState,
  { name, locator, findFaults, faultless, timeout = configured }: Assertion,
): Promise<MatcherReturnType> {
  // Older versions do not say how long to wait, and a failing matcher would never end.
  if (configured === undefined) throw new Error("problem-ui: the matchers need Playwright 1.50 or later.");
  const deadline = performance.now() + (timeout || Number.POSITIVE_INFINITY);
  let verdict: string | undefined;
  let doubt: string | undefined;

  for (let tries = 0; ; tries++) {
    try {
      const faults = await findFaults();
      const pass = faults.length === 0;
      if (pass !== isNot) return { name, pass, message: () => "" };
      verdict = pass ? faultless : faults.join("\n");
    } catch (error) {
      if (locator.page().isClosed()) throw error;
      doubt = error instanceof Error ? error.message : String(error);
    }
    const left = deadline - performance.now();
    if (left <= 0) break;
    await sleep(Math.min(left, PAUSES_MS[tries] ?? LONG_PAUSE_MS));
  }

  const hint = utils.matcherHint(name, "locator", "", { isNot });
  const message = `${hint} failed\n\nLocator: ${locator}\nTimeout: ${timeout}ms\n\n${verdict ?? doubt}`;
  return { name, pass: isNot, message: () => message };
}
