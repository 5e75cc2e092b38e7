import { readFileSync } from "node:fs";

export const NOW = "2027-01-02T12:00:00Z";

/** Every story of the production build. */
export const stories = Object.values(
  JSON.parse(readFileSync(new URL("../../storybook-static/index.json", import.meta.url), "utf8")).entries,
).filter(({ type }) => type === "story");

/** Opens a story, and waits for its play function and its fonts. */
export async function openStory(page, id, globals = "") {
  await page.goto(`/iframe.html?id=${id}&globals=${globals}`);
  await page.waitForFunction(() => window.__STORYBOOK_PREVIEW__?.currentRender?.phase === "finished");
  await page.evaluate(() => document.fonts.ready);
}
