import { expect, test } from "vitest";
import { findLeaks } from "./findLeaks.js";

test.each([
  [{ stack: "Error\n    at save (/srv/app/db.js:8:1)" }, "/stack"],
  [{ error: { causes: ["ok", "SELECT id FROM users WHERE id = 1"] } }, "/error/causes/1"],
  [{ "up/stream": "db-2.internal refused" }, "/up~1stream"],
  [{ apiKey: "9f8e7d6c5b4a" }, "/apiKey"],
  [{ message: "Cannot read properties of undefined (reading 'id')" }, "/message"],
])("finds the leak in %j", (body, pointer) => {
  expect(findLeaks(JSON.stringify(body))).toEqual([pointer]);
});

test.each([
  { title: "Bad Request", detail: "", instance: "/invoices/inv_2041" },
  { errors: { password: ["is too short"], token: "is missing" } },
  { validationError: "Pick a date.", lines: "One.\r\nTwo." },
  { detail: "\x1b[31mNo such invoice\x1b[0m" },
  { detail: "\u200fالفاتورة غير موجودة" },
  { type: "https://api.example.com/problems/limit", id: "3f2b8c1e-9d4a-4f6b-8a1c-2e5d7f9b0c3a" },
])("finds none in %j", (body) => {
  expect(findLeaks(JSON.stringify(body))).toEqual([]);
});

test("judges a body that is not JSON as a whole", () => {
  expect(findLeaks("<html><body>Bad Gateway</body></html>")).toEqual([]);
  expect(findLeaks("upstream 10.0.4.17:8080 is down")).toEqual(["the body"]);
});
