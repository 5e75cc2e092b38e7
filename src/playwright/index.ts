import { expect as baseExpect, type Expect } from "@playwright/test";
import { toShowNoInternals } from "./toShowNoInternals.js";
import { toShowProblem } from "./toShowProblem.js";

export type { ExpectedProblem } from "./card/differences.js";
export type { WaitOptions } from "./retryAssertion.js";

/** The matchers alone, for your own `expect.extend`. */
export const problemMatchers = { toShowProblem, toShowNoInternals };

/** Playwright's `expect`, with `toShowProblem` and `toShowNoInternals`. It works with `mergeExpects`. */
export const expect: Expect<typeof problemMatchers> = baseExpect.extend(problemMatchers);
