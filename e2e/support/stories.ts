import { readFileSync } from "node:fs";

export const NOW = "2027-01-02T12:00:00Z";

/** Every story of the production build. */
export const stories = Object.values(
  JSON.parse(readFileSync(new URL("../../storybook-static/index.json", import.meta.url), "utf8")).entries,
).filter(({ type }) => type === "story");

/** Waits for the story's play function and its fonts. */
async function whenFinished(page, id) {
  await page.waitForFunction((id) => {
    const render = window.__STORYBOOK_PREVIEW__?.currentRender;
    return render?.id === id && render.phase === "finished";
  }, id);
  await page.evaluate(() => document.fonts.ready);
}

export async function openStory(page, id, globals = "") {
  await page.goto(`/iframe.html?id=${id}&globals=${globals}`);
  await whenFinished(page, id);
}

/** What choosing a story in the sidebar does. */
export async function switchStory(page, id) {
  await page.evaluate(
    (storyId) => window.__STORYBOOK_ADDONS_CHANNEL__.emit("setCurrentStory", { storyId }),
    id,
  );
  await whenFinished(page, id);
}
