import { describe, expect, it } from "vitest";
import { isSecretName } from "./isSecretName.js";
import { redact } from "./redact.js";
import { redactDeep } from "./redactDeep.js";

describe("redact", () => {
  it.each([
    [
      "Call https://ai.test/run?model=m&key=abc123 failed",
      "Call https://ai.test/run?model=m&key=[redacted] failed",
    ],
    ["Sent Bearer mF_9.B5f-4.1JqM twice", "Sent Bearer [redacted] twice"],
    ["Cookie: sid=31d4d96e; theme=dark", "Cookie: [redacted]"],
    ['Got "password": "two words", sorry', 'Got "password": [redacted], sorry'],
    ["DB_PASSWORD=tulips is wrong", "DB_PASSWORD=[redacted] is wrong"],
    ["Unknown key sk_test_4eC39Hq.", "Unknown key [redacted]."],
    ["pass\u200bword=tulips", "password=[redacted]"],
    ["Card 4000 0566 5566 5556 was lost", "Card [redacted] was lost"],
    ["-----BEGIN RSA PRIVATE KEY-----\nMIIE", "[redacted]"],
    [
      "Post to https://hooks.slack.com/services/T0/B0/xyz",
      "Post to https://hooks.slack.com/services/[redacted]",
    ],
    ["No route to 192.168.4.20:8080 or cache.prod.svc.cluster.local", "No route to [redacted] or [redacted]"],
    ["No answer from http://ledger:8080/v1", "No answer from http://[redacted]/v1"],
    ["Key 5c1d0e7fa9b24c68d3e1f0a7 is old", "Key [redacted] is old"],
    ["No answer from localhost", "No answer from [redacted]"],
    ["getaddrinfo ENOTFOUND ledger", "getaddrinfo ENOTFOUND [redacted]"],
    ["Cannot open /var/lib/shop/keys or D:\\shop\\keys", "Cannot open [redacted] or [redacted]"],
    ["Broke in /build/src/pay.ts", "Broke in [redacted]"],
    ["Failed: SELECT pay FROM staff", "Failed: [redacted]"],
    ["Failed: update staff set pay = 1", "Failed: [redacted]"],
    ["com.shop.StockException: None left", "None left"],
    ["None left\n    at take (stock.js:4:2)\n\tat com.shop.Stock.take(Stock.java:9)", "None left"],
    ["\u001b[31mNone left\u001b[0m", "None left"],
    ["invoice\u202efdp.exe", "invoicefdp.exe"],
  ])("cleans %j", (text, expected) => {
    expect(redact(text).trim()).toBe(expected);
  });

  it.each([
    "Order 4111222233334444 and #112-7788990-1234567 are late.",
    "No record 0b9f6c1e-52d7-4a38-9d41-6e0f3a7c2b15 on 2031-03-04T09:00:00Z.",
    "The file budget.local.xlsx is not in scans/march.pdf.",
    "POST /v1/users/5/tokens and GET /app/settings are closed.",
    "Select a plan from the list, then update your card.",
    "Your token has expired: ask for a new token.",
    "Missing credentials: sign in first.",
    "Gift card order 1234567890123 has a typo at notes.yml:12:3.",
    "password: must have 12 characters",
    "Used 9000 tokens of max_tokens=4096.",
    "Bearer authentication is needed; Basic plans lack it.",
    "Meet at 10:30:15 at Depot (north).",
    "Version 10.2.1 needs kim@example.com to write to https://example.com/docs?page=2.",
    "<b>Bold</b> and **stars** are text.",
  ])("leaves %j alone", (text) => {
    expect(redact(text)).toBe(text);
  });
});

describe("redactDeep", () => {
  it("copies data whole, without secrets, dumps or cycles", () => {
    const long = "word ".repeat(5000);
    const value: Record<string, unknown> = {
      long,
      when: new Date(0),
      rows: [1n, undefined, { note: "token=abc", api_key: "k" }],
      stack: "at x",
      exception: {},
    };
    value.self = value;
    expect(redactDeep(value)).toStrictEqual({
      long,
      when: "1970-01-01T00:00:00.000Z",
      rows: ["1", null, { note: "token=[redacted]" }],
    });
  });

  it("leaves out an error, which may hold anything", () => {
    expect(redactDeep([Object.assign(new Error("Too slow"), { config: { data: "private" } })])).toEqual([
      null,
    ]);
  });
});

it("knows the names of secrets", () => {
  const secret = [
    "password",
    "newPassword",
    "access_token",
    "X-Api-Key",
    "cvc",
    "card_number",
    "client_secret",
    "pin",
  ];
  const plain = ["max_tokens", "nextPageToken", "key", "author", "shipping", "compass"];
  expect([...secret, ...plain].filter(isSecretName)).toEqual(secret);
});
