import { expect } from "problem-ui/playwright";
import { needsChoice, unknownOutcome } from "./problems.js";
import { failureOf, mount, ONE_TRY, type Setup, test } from "./test.js";

const IDS = { createdIds: ["cus_4Q2m", "inv_10"] };
const SHEET = "#overlay { position: fixed; inset: 0; background: white; }";
const GHOST_SHEET = `${SHEET} #overlay { pointer-events: none; }`;
const WHITE_ON_WHITE = ".pui { --pui-text: white; }";

/** A patch over a part of an element, which neither catches clicks nor is an element itself. */
const patch = (selector: string, inset: string): string => `${selector} { position: relative; }
  ${selector}::after {
    content: ""; position: absolute; inset: ${inset}; background: white; pointer-events: none;
  }`;

const HIDING_PLACES: Record<string, Setup & { says: RegExp }> = {
  "opacity 0 on the card": { css: ".pui { opacity: 0; }", says: /The title .* <div.pui> \(opacity: 0\)/ },
  "opacity 0 on an ancestor": {
    css: "#chat { opacity: 0; }",
    says: /The title .* <main#chat> \(opacity: 0\)/,
  },
  "a nearly transparent card": { css: ".pui { opacity: 0.08; }", says: /The title .* \(opacity: 0.08\)/ },
  "an ancestor that is not displayed": {
    css: "#chat { display: none; }",
    says: /The title .* \(display: none\)/,
  },
  "a blurred card": { css: "#chat { filter: blur(3px); }", says: /The title .* blurred by <main#chat>/ },
  "a card scaled to a speck": { css: "#message { scale: 0.2; }", says: /The title .* too small/ },

  "an overlay": { css: SHEET, says: /The title .* covered by <div#overlay>/ },
  "an overlay that lets clicks through": { css: GHOST_SHEET, says: /The title .* covered by <div#overlay>/ },
  "a nearly opaque veil": {
    css: `${GHOST_SHEET} #overlay { opacity: 0.9; }`,
    says: /covered by <div#overlay>/,
  },
  "a clear layer that swallows clicks": {
    css: "#overlay { position: fixed; inset: 0; }",
    says: /The action "resume" .* covered by <div#overlay>/,
  },
  "a sticky composer over the actions": {
    css: `#transcript { height: 400px; overflow-y: auto; } #earlier { height: 900px; }
      #composer { position: sticky; bottom: 0; height: 95px; margin-top: -95px; background: white; }`,
    says: /The action "\w+" .* covered by <form#composer>/,
  },
  "a patch over the last digit of an ID": {
    css: patch('li:nth-child(2) [data-part="id"]', "0 7px 0 calc(100% - 14px)"),
    says: /The ID "inv_10" .* partly hidden/,
  },
  "a patch over the lower half of the badge": {
    css: patch('[data-part="badge"]', "50% 0 0"),
    says: /The limit's badge .* partly hidden/,
  },

  "a collapsed parent": {
    css: "#message { height: 0; overflow: hidden; }",
    says: /The title .* clipped by <div#message> \(overflow: hidden\)/,
  },
  "a clipping parent that a script could scroll": {
    css: "#transcript { height: 110px; overflow: hidden; }",
    says: /The ID .* clipped by <div#transcript> \(overflow: hidden\)/,
  },
  "a parent that cuts through the buttons": {
    css: '[data-part="actions"] { height: 20px; overflow: clip; }',
    says: /The action "resume" .* clipped by <div> \(overflow: clip\)/,
  },
  "an ID cut short by an ellipsis": {
    css: `.pui [data-part="id"] { width: 60px; overflow: hidden; white-space: nowrap;
      text-overflow: ellipsis; }`,
    says: /The ID "cus_4Q2m" .* clipped by <button>/,
  },
  "a card off to the left": { css: "#message { left: -2000px; }", says: /The title .* off-screen/ },
  "a card fixed below the viewport": {
    css: "#message { position: fixed; top: 100vh; } #later { height: 3000px; }",
    says: /The title .* off-screen/,
  },
  "a card below the end of a locked page": {
    css: "body { overflow: hidden; } #earlier { height: 2000px; }",
    says: /The title .* off-screen/,
  },

  "text the colour of its background": { css: WHITE_ON_WHITE, says: /The title .* too close in colour/ },
  "white on white under a clear layer, which is not to blame": {
    css: `${WHITE_ON_WHITE} ${GHOST_SHEET} #overlay { background: none; }`,
    says: /The title .* too close in colour/,
  },
  "dark text in dark mode": {
    css: ":root { color-scheme: dark; } .pui { --pui-text: #333; }",
    says: /The title .* too close in colour/,
  },
  "a label the colour of its button": {
    css: ".pui { --pui-primary: navy; --pui-on-primary: navy; }",
    says: /The action "resume" .* too close in colour/,
  },
  "a hidden ID": {
    css: 'li:nth-child(2) [data-part="id"] { visibility: hidden; }',
    says: /The ID "inv_10" .* \(visibility: hidden\)/,
  },
  "a hidden ID in a folded card": {
    state: "past",
    css: ".pui summary { color: transparent; }",
    says: /The ID "cus_4Q2m" .* too close in colour/,
  },
  "a hidden sentence beside a readable badge": {
    css: '.pui [data-part="limit"] { color: transparent; }',
    says: /The limit's sentence .* too close in colour/,
  },
  "hidden advice": {
    handles: [],
    css: 'p[data-action="skip"] { display: none; }',
    says: /The action "skip" .* \(display: none\)/,
  },
};

for (const [name, { says, ...setup }] of Object.entries(HIDING_PLACES)) {
  test(`fails for ${name}`, async ({ show }) => {
    expect(await failureOf(expect(await show(setup)).toShowProblem(IDS, ONE_TRY))).toMatch(says);
  });
}

test("fails when one answer or one choice is hidden", async ({ show }) => {
  const css = "[data-action] > button:last-child { opacity: 0; }";
  const asking = await show({ problem: unknownOutcome, css });
  expect(await failureOf(expect(asking).toShowProblem({}, ONE_TRY))).toMatch(/"check_status" .* at "Leave"/);
  const choosing = await show({ problem: needsChoice, handles: ["choose"], css });
  expect(await failureOf(expect(choosing).toShowProblem({}, ONE_TRY))).toMatch(/"choose" .* at "Keep"/);
});

test("fails under a strict Content-Security-Policy", async ({ page, sites }) => {
  const card = await mount(page, sites.strict, { css: GHOST_SHEET });
  expect(await failureOf(expect(card).toShowProblem({}, ONE_TRY))).toMatch(/covered by <div#overlay>/);
});

test("fails in forced colours", async ({ page, show }) => {
  await page.emulateMedia({ forcedColors: "active" });
  const card = await show({ css: '.pui [data-part="badge"] { forced-color-adjust: none; color: Canvas; }' });
  expect(await failureOf(expect(card).toShowProblem({}, ONE_TRY))).toMatch(/badge .* too close in colour/);
});

const FRAMES = {
  "covered from outside": { outer: GHOST_SHEET, says: /The title .* covered by <div#overlay>/ },
  transparent: { outer: "iframe { opacity: 0; }", says: /The title .* <iframe> \(opacity: 0\)/ },
};

for (const [name, { outer, says }] of Object.entries(FRAMES)) {
  test(`fails in an iframe that is ${name}`, async ({ showInFrame }) => {
    expect(await failureOf(expect(await showInFrame(outer)).toShowProblem({}, ONE_TRY))).toMatch(says);
  });
}
