import { afterEach, expect, test, vi } from "vitest";
import { translatorFor } from "./language.js";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["en", 999, "999 more"],
  ["en", 1000, "1,000 more"],
  ["de", 1000, "1.000 more"],
  ["ar-EG", 3, "٣ more"],
  ["en-u-nu-arab", 3, "٣ more"],
])("in %s, %d is written as that locale writes it", (locale, count, text) => {
  expect(translatorFor({ locale })("more", { count })).toBe(text);
});

test("a small count in English loads no number format", () => {
  const format = vi.spyOn(Number.prototype, "toLocaleString");
  expect(translatorFor({})("steps.done", { done: 2, count: 3 })).toBe("2 of 3 steps done");
  expect(format).not.toHaveBeenCalled();
});
