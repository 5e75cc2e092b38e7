import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../support/findBrowser.js";

// Playwright drives only its own build of Firefox, and Puppeteer drives any.
test("a card is shown and runs an action in Firefox", async ({ baseURL }, testInfo) => {
  test.setTimeout(300_000);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox() });
  try {
    const page = await browser.newPage();
    await page.goto(`${baseURL}/iframe.html?id=states--unknown-outcome`);
    const button = await page.waitForSelector('[data-action="check_status"]', { visible: true });
    const { color, backgroundColor } = await button.evaluate((element) => {
      const { color, backgroundColor } = getComputedStyle(element);
      return { color, backgroundColor };
    });
    expect([color, backgroundColor]).toEqual([
      expect.stringMatching(/^oklch\((1|0\.99)/),
      expect.stringMatching(/^oklch\(0\.23/),
    ]);
    await testInfo.attach("card", { body: Buffer.from(await page.screenshot()), contentType: "image/png" });

    await button.click();
    const card = await page.waitForSelector('[data-outcome="completed"]');
    expect(await card.evaluate((element) => element.textContent)).toMatch(
      /It went through.*1 of 1 step done/,
    );
  } finally {
    await browser.close();
  }
});
