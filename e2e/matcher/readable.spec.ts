import { expect } from "problem-ui/playwright";
import { contactIds, countingDown, importOf, needsChoice, outOfCredit, unknownOutcome } from "./problems.js";
import { mount, ONE_TRY, type Setup, test } from "./test.js";

const EVERYTHING = {
  title: "invoice was not sent",
  duration: "temporary",
  outcome: "partial",
  createdIds: ["cus_4Q2m", "inv_10"],
  actions: ["escalate", "resume", "skip"],
} as const;

const TRANSCRIPT = "#transcript { height: 420px; overflow-y: auto; } #earlier, #later { height: 1500px; }";

const STILL_PAGES: Record<string, Setup> = {
  "on a plain page": {},
  "as a banner": { variant: "banner" },
  "with no styles": { unstyled: true },
  "with advice in place of buttons": { handles: [] },
  "with disabled buttons": { state: "blocked" },
  "in dark mode": { css: ":root { color-scheme: dark; }" },
  "in a dark mode made by a filter": { css: "html { filter: invert(1) hue-rotate(180deg); }" },
  "right to left in Arabic": { locale: "ar", css: "html { direction: rtl; }" },
  "in Japanese": { locale: "ja" },
  "with a host's own styles": {
    css: `body { background: linear-gradient(120deg, #fde, #cdf); font-family: serif; }
      .pui { --pui-surface: #fff8; --pui-primary: #06c; --pui-on-primary: #fff; line-height: 1; opacity: 0.9; }
      [data-part="title"] { overflow: hidden; text-transform: uppercase; letter-spacing: 0.1em; }`,
  },
  "scaled down": { css: "#message { scale: 0.8; }" },
  "under a clear layer that lets clicks through": {
    css: "#overlay { position: fixed; inset: 0; pointer-events: none; }",
  },
  "far down a transcript": { css: `${TRANSCRIPT} #transcript { scroll-behavior: smooth; }` },
  "far up a reversed transcript": {
    css: `${TRANSCRIPT} #transcript { display: flex; flex-direction: column-reverse; > * { flex: none; } }`,
  },
  "taller than its scroller": { css: `${TRANSCRIPT} #transcript { height: 110px; }` },
  "taller than the viewport": { css: '[data-part="steps"] li { height: 400px; }' },
  "wider than its scroller": {
    css: "#transcript { width: 240px; overflow: auto; } #message { width: 700px; }",
  },
  "when scrolling brings it out from under a sticky header and composer": {
    css: `#earlier, #later { height: 600px; }
      #overlay, #composer { position: fixed; inset: 0 0 auto; height: 200px; background: white; }
      #composer { inset: auto 0 0; }`,
  },
};

for (const [name, setup] of Object.entries(STILL_PAGES)) {
  test(`passes ${name}`, async ({ show }) => {
    await expect(await show(setup)).toShowProblem(EVERYTHING, ONE_TRY);
  });
}

test("passes with a running countdown", async ({ show }) => {
  const card = await show({ problem: countingDown });
  const timer = card.getByRole("timer");
  const atFirst = await timer.innerText();
  do await expect(card).toShowProblem(EVERYTHING);
  while ((await timer.innerText()) === atFirst);
});

test("passes with the page's clock stopped", async ({ page, show }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await expect(await show({ problem: countingDown })).toShowProblem(EVERYTHING, ONE_TRY);
});

test("passes over a moving background", async ({ show }) => {
  const card = await show({
    css: `.pui { --pui-surface: transparent; --pui-on-primary: white; }
      body { animation: tint 0.2s infinite alternate; }
      @keyframes tint { from { background: #fed; } to { background: #def; } }`,
  });
  await expect(card).toShowProblem(EVERYTHING, ONE_TRY);
});

test("passes with its text selected", async ({ show }) => {
  const card = await show();
  await card.selectText();
  await expect(card).toShowProblem(EVERYTHING, ONE_TRY);
});

test("passes for each sort of action", async ({ show }) => {
  const asking = await show({ problem: unknownOutcome });
  await expect(asking).toShowProblem({ outcome: "unknown", actions: ["check_status", "escalate"] });
  const choosing = await show({ problem: needsChoice, handles: ["choose"] });
  await expect(choosing).toShowProblem({ actions: ["choose", "escalate"] });
  const linking = await show({ problem: outOfCredit });
  await expect(linking).toShowProblem({ duration: "permanent", actions: ["fix_account", "escalate"] });
});

test("passes while an action is running", async ({ show }) => {
  const card = await show();
  await card.locator('[data-action="resume"]').click();
  await expect(card.locator("[aria-busy]")).toBeVisible();
  await expect(card).toShowProblem(EVERYTHING, ONE_TRY);
});

test("passes for a folded card, shut or open", async ({ show }) => {
  const folded = { createdIds: EVERYTHING.createdIds, actions: [] };
  await expect(await show({ state: "resolved", locale: "ja" })).toShowProblem(folded, ONE_TRY);
  const card = await show({ state: "past" });
  await expect(card).toShowProblem(folded, ONE_TRY);
  await card.locator("summary").click();
  await expect(card).toShowProblem(folded, ONE_TRY);
});

test("passes for every ID of a long list, once it is opened", async ({ show }) => {
  const card = await show({ problem: importOf(60) });
  await card.locator('[data-part="fold"] summary').click();
  await expect(card).toShowProblem({ createdIds: contactIds(60) }, ONE_TRY);
});

test("passes inside a shadow root", async ({ page, show }) => {
  const card = await show({ css: TRANSCRIPT });
  await page.locator("#message").evaluate(async (message) => {
    const sheet = new CSSStyleSheet();
    for (const { cssText } of document.styleSheets[0]?.cssRules ?? [])
      sheet.insertRule(cssText, sheet.cssRules.length);
    const shadow = message.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(...message.children);
  });
  await expect(card).toShowProblem(EVERYTHING, ONE_TRY);
});

test("passes under a strict Content-Security-Policy, and breaks none of it", async ({ page, sites }) => {
  const card = await mount(page, sites.strict);
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  await expect(card).toShowProblem(EVERYTHING, ONE_TRY);
  expect(complaints).toEqual([]);
});

test("passes inside a cross-origin iframe", async ({ showInFrame }) => {
  await expect(await showInFrame("iframe { border: 9px solid; padding: 7px; }")).toShowProblem(EVERYTHING);
});

test("passes when both an iframe and the page around it must scroll", async ({ showInFrame }) => {
  const card = await showInFrame(`${TRANSCRIPT} iframe { height: 200px; }`, {
    css: "#earlier { height: 900px; }",
  });
  await expect(card).toShowProblem(EVERYTHING);
});

const DEVICES = {
  "at device scale factor 2": { deviceScaleFactor: 2 },
  "on a phone": { deviceScaleFactor: 2.625, isMobile: true, viewport: { width: 320, height: 400 } },
  "in forced colours": { contextOptions: { forcedColors: "active" } },
} as const;

for (const [name, options] of Object.entries(DEVICES)) {
  test.describe(() => {
    test.use(options);
    test(`passes ${name}`, async ({ show }) => {
      await expect(await show({ state: "blocked" })).toShowProblem(EVERYTHING, ONE_TRY);
    });
  });
}
