import { expect } from "problem-ui/playwright";
import { countingDown } from "./problems.js";
import { failureOf, ONE_TRY, test } from "./test.js";

const MANY_TRIES = { timeout: 1200 };

test("takes no paint from a hidden countdown that keeps ticking", async ({ show }) => {
  const card = await show({ problem: countingDown, css: '[role="timer"] { color: transparent; }' });
  expect(await failureOf(expect(card).toShowProblem({}, MANY_TRIES))).toMatch(
    /sentence .* too close in colour/,
  );
});

test("takes no paint from text that ticks exactly behind a transparent ID", async ({ show }) => {
  const card = await show({
    css: `.pui li:nth-child(2) [data-part="id"] { color: transparent; }
        [data-part="id"][data-tick]::before { content: attr(data-tick); position: absolute; color: black; }`,
  });
  await card.getByText("inv_10").evaluate((id) => {
    setInterval(() => id.setAttribute("data-tick", String(Math.random()).slice(-6)), 20);
  });
  expect(await failureOf(expect(card).toShowProblem({ createdIds: ["inv_10"] }, MANY_TRIES))).toMatch(
    /The ID "inv_10" cannot be read/,
  );
});

test("takes no paint from stripes that slide behind a transparent title", async ({ show }) => {
  const card = await show({
    css: `.pui [data-part="title"] {
          color: transparent;
          background: repeating-linear-gradient(90deg, black 0 3px, white 3px 6px);
          animation: slide 0.1s linear infinite;
        }
        @keyframes slide { to { background-position: 6px; } }`,
  });
  expect(await failureOf(expect(card).toShowProblem({}, MANY_TRIES))).toMatch(/The title cannot be read/);
});

test("takes no paint from an overlay that flashes", async ({ show }) => {
  const card = await show({
    css: `#overlay { position: fixed; inset: 0; background: white; pointer-events: none; }
        #overlay { animation: flash 70ms step-end infinite; }
        @keyframes flash { 50% { background: black; } }`,
  });
  expect(await failureOf(expect(card).toShowProblem({}, MANY_TRIES))).toMatch(/covered by <div#overlay>/);
});

test("satisfies neither the matcher nor .not while the card keeps moving", async ({ show }) => {
  const card = await show({
    css: "#message { animation: drift 10s linear infinite; } @keyframes drift { to { translate: 700px; } }",
  });
  expect(await failureOf(expect(card).toShowProblem({}, ONE_TRY))).toContain("The title kept moving");
  expect(await failureOf(expect(card).not.toShowProblem({}, ONE_TRY))).toContain("The title kept moving");
});

test("waits for a card that slides and fades in", async ({ show }) => {
  const card = await show({
    css: `.pui { animation: enter 0.3s 0.5s backwards; }
      @keyframes enter { from { opacity: 0; translate: 0 40px; } }`,
  });
  await expect(card).toShowProblem();
  expect(await card.evaluate((root) => Number(getComputedStyle(root).opacity))).toBeGreaterThan(0);
});
