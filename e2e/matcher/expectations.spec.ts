import { expect as baseExpect, mergeExpects } from "@playwright/test";
import { type ExpectedProblem, expect, problemMatchers } from "problem-ui/playwright";
import { importOf } from "./problems.js";
import { failureOf, ONE_TRY, type Setup, test } from "./test.js";

const WRONG: [ExpectedProblem, string][] = [
  [{ title: "payment" }, 'The title is "The invoice was not sent", which does not match "payment".'],
  [{ title: /^invoice/ }, "which does not match /^invoice/."],
  [{ duration: "permanent" }, 'The duration is "temporary", not "permanent".'],
  [{ outcome: "unknown" }, 'The outcome is "partial", not "unknown".'],
  [{ actions: ["resume", "skip"] }, 'The actions are ["escalate","resume","skip"], not ["resume","skip"].'],
  [{ actions: ["retry", "resume", "skip", "escalate"] }, 'not ["escalate","resume","retry","skip"].'],
  // A part of an ID, an ID in the detail sentence, and the ID of a step that failed.
  [{ createdIds: ["inv_1"] }, 'The ID "inv_1" is not listed as completed work.'],
  [{ createdIds: ["inv_7"] }, 'The ID "inv_7" is not listed as completed work.'],
  [{ createdIds: ["msg_3"] }, 'The ID "msg_3" is not listed as completed work.'],
];

test("says how the card differs from what was expected", async ({ show }) => {
  const card = await show();
  for (const [expected, says] of WRONG) {
    expect(await failureOf(expect(card).toShowProblem(expected, ONE_TRY))).toContain(says);
  }
});

const FOLDED_AWAY: Record<string, Setup & { id: string; says: string }> = {
  "in a long list": { problem: importOf(12), id: "con_9", says: "is hidden" },
  "in a list too long to draw": { problem: importOf(200), id: "con_150", says: "may be hidden" },
  "that a folded card mentions only in its title": {
    problem: { ...importOf(5), title: "The import stopped after con_4" },
    state: "resolved",
    id: "con_4",
    says: "is hidden",
  },
};

for (const [name, { id, says, ...setup }] of Object.entries(FOLDED_AWAY)) {
  test(`blames a closed <details> for an ID ${name}`, async ({ show }) => {
    const message = await failureOf(expect(await show(setup)).toShowProblem({ createdIds: [id] }, ONE_TRY));
    expect(message).toContain(`${says} inside a closed <details>`);
  });
}

test("fails when a host leaves a part out", async ({ show }) => {
  const card = await show();
  await card.locator('[data-part="limit"], [data-part="actions"]').evaluateAll((parts) => {
    for (const part of parts) part.remove();
  });
  const message = await failureOf(expect(card).toShowProblem({}, ONE_TRY));
  expect(message).toContain("The limit's sentence is missing from the card.");
  expect(message).toContain("The card offers no action.");
});

test("waits for the card, and with .not for its going", async ({ page, show }) => {
  const card = await show({ problem: null });
  expect(await failureOf(expect(card).toShowProblem({}, ONE_TRY))).toContain("No element matches");
  await page.evaluate((problem) => setTimeout(showCard, 300, { problem }), importOf(1));
  await expect(card).toShowProblem({ createdIds: ["con_0"] });

  expect(await failureOf(expect(card).not.toShowProblem({}, ONE_TRY))).toContain("a person could read it");
  await card.evaluate((root) => setTimeout(() => root.style.setProperty("opacity", "0"), 300));
  await expect(card).not.toShowProblem();
  expect(await card.getAttribute("style")).toBe("opacity: 0;");
});

test("does not let .not pass on a locator that is not one card", async ({ page, show }) => {
  await show();
  expect(await failureOf(expect(page.locator("li")).not.toShowProblem({}, ONE_TRY))).toContain(
    "matches 3 elements",
  );
  expect(await failureOf(expect(page.locator("main")).not.toShowProblem({}, ONE_TRY))).toContain(
    "not the root of a card",
  );
});

test("attaches a screenshot on failure, and only then", async ({ show }, { attachments }) => {
  const card = await show({ css: '[data-part="id"] { opacity: 0; }' });
  await expect(card).toShowProblem();
  await expect(card).not.toShowProblem({ createdIds: ["inv_10"] });
  expect(attachments).toEqual([]);
  await failureOf(expect(card).toShowProblem({ createdIds: ["inv_10"] }, ONE_TRY));
  expect(attachments).toMatchObject([{ name: "toShowProblem", contentType: "image/png" }]);
  expect(attachments[0]?.body?.toString("latin1", 1, 4)).toBe("PNG");
});

test("works with expect.extend and mergeExpects, even at the same time", async ({ show }) => {
  const card = await show({ css: '.pui [data-part="id"] { color: transparent; }' });
  const merged = mergeExpects(expect, baseExpect.extend({}));
  await Promise.all([
    baseExpect
      .extend(problemMatchers)(card)
      .toShowProblem({ title: /invoice/ }, ONE_TRY),
    merged(card).toShowProblem({}, ONE_TRY),
    merged(card).not.toShowProblem({ createdIds: ["inv_10"] }, ONE_TRY),
  ]);
});

for (const forcedColors of ["none", "active"] as const) {
  test(`leaves the page as it found it, with forced colours ${forcedColors}`, async ({ page, show }) => {
    await page.emulateMedia({ forcedColors });
    const card = await show({
      css: `* { transition: all 5s; } #transcript { height: 150px; overflow: auto; } #earlier { height: 400px; }
        #chat { margin-block: 900px; } [data-part="id"] { clip-path: inset(50%); }`,
    });
    await page.getByLabel("Message").fill("A draft");
    const watcher = await page.evaluateHandle(() => {
      for (const animation of document.getAnimations()) animation.finish();
      const changes: string[] = [];
      const observer = new MutationObserver((records) => changes.push(...records.map(({ type }) => type)));
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      for (const type of ["focusin", "focusout"]) addEventListener(type, () => changes.push(type));
      return () => ({
        changes,
        scroll: [scrollY, document.getElementById("transcript")?.scrollTop],
        sheets: document.adoptedStyleSheets.length,
        highlights: CSS.highlights.size,
        transitions: document.getAnimations().length,
      });
    });
    const before = await watcher.evaluate((state) => state());

    await expect(card).toShowProblem({}, ONE_TRY);
    await failureOf(expect(card).toShowProblem({ createdIds: ["inv_10"] }, ONE_TRY));
    expect(await watcher.evaluate((state) => state())).toEqual(before);
  });
}
