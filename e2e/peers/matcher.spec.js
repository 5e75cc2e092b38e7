import { test } from "@playwright/test";
import { ProblemCard } from "problem-ui";
import { expect } from "problem-ui/playwright";
import { createElement } from "react";
import { renderToString } from "react-dom/server";

test.use({ launchOptions: JSON.parse(process.env.LAUNCH_OPTIONS) });

test("a card is seen, and a hidden one is not", async ({ page }) => {
  await page.setContent(renderToString(createElement(ProblemCard, { problem: { status: 429 } })));
  const card = page.locator("[data-problem]");
  await expect(card).toShowProblem({ duration: "temporary" });
  await expect(card).toShowNoInternals();
  await page.addStyleTag({ content: "* { color: white }" });
  await expect(expect(card).toShowProblem({}, { timeout: 1000 })).rejects.toThrow();
});
