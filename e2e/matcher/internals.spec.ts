import { expect } from "problem-ui/playwright";
import { partialWork } from "./problems.js";
import { failureOf, ONE_TRY, test } from "./test.js";

const SECRET = "sk_test_EXAMPLE0123456789";

const LEAKS: [html: string, says: string][] = [
  [
    "<pre>Failed\n    at send (/srv/app/mail.js:10:5)</pre>",
    "A stack trace is shown: at send (/srv/app/mail.js:10:5)",
  ],
  [
    '<p>Traceback (most recent call last):<br>File "mail.py", line 3</p>',
    "A stack trace is shown: Traceback",
  ],
  ["<p>Error: [object Object]</p>", "An object turned into text is shown: Error: [object Object]"],
  ['<code>{<b>"error"</b>: <i>"failed"</i>}</code>', 'Raw JSON is shown: {"error":'],
  ['<textarea readonly>[{\n  "code": 7\n}]</textarea>', 'Raw JSON is shown: [{ "code":'],
  [`<p>The key ${SECRET} was refused</p>`, "A secret is shown: The key [redacted]"],
  [`<p>{"key": "${SECRET}"}</p>`, 'A secret is shown: {"key": "[redacted]'],
  [`<pre>at send (mail.js:1:1) ${SECRET}</pre>`, "A stack trace is shown: at send (mail.js:1:1) [redacted]"],
  [`<details><summary>More</summary>${SECRET}</details>`, "A secret is shown"],
  [`<div><template shadowrootmode="open">${SECRET}</template></div>`, "A secret is shown"],
  [`<iframe sandbox srcdoc="${SECRET}"></iframe>`, "A secret is shown"],
];

test("names what leaked, and never prints a secret", async ({ page }) => {
  for (const [html, says] of LEAKS) {
    await page.setContent(html);
    const message = await failureOf(expect(page).toShowNoInternals(ONE_TRY));
    expect(message).toContain(says);
    expect(message).not.toContain("EXAMPLE");
  }
});

test("passes for an ordinary card, and for one whose secrets were redacted", async ({ page, show }) => {
  const card = await show({
    problem: {
      ...partialWork,
      type: "https://api.example.com/problems/invalid-token",
      code: "invalid_token",
      instance: "/invoices/550e8400-e29b-41d4-a716-446655440000",
      detail: `At 14:05:33 the call with api_key=${SECRET} to {customer} was turned down.`,
    },
  });
  await card.locator("summary").click();
  await expect(card).toContainText("api_key=[redacted]");
  await expect(card).toContainText("https://api.example.com/problems/invalid-token");
  await expect(page).toShowNoInternals(ONE_TRY);
});

test("passes over what nobody is shown", async ({ page }) => {
  await page.setContent(`<script type="application/json">{"error": 1}</script>
    <p hidden>${SECRET}</p> <p style="visibility: hidden">${SECRET}</p>
    <input type="password" value="${SECRET}"> <iframe hidden srcdoc="${SECRET}"></iframe>
    <p>\u200fمرحبا\u200f</p>`);
  await expect(page).toShowNoInternals(ONE_TRY);
});

test("reads only inside a locator, which must match something", async ({ page }) => {
  await page.setContent("<main>All is well</main> <p>Fine</p> <p>[object Object]</p>");
  await expect(page.locator("main")).toShowNoInternals(ONE_TRY);
  await expect(page.locator("p")).not.toShowNoInternals(ONE_TRY);
  expect(await failureOf(expect(page.locator("main")).not.toShowNoInternals(ONE_TRY))).toContain(
    "No stack trace",
  );
  expect(await failureOf(expect(page.locator("nav")).toShowNoInternals(ONE_TRY))).toContain(
    "nothing was checked",
  );
});
