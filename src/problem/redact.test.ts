import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { redact } from "./redact.js";
import { redactDeep } from "./redactDeep.js";

describe("redact", () => {
  it.each([
    ["No route to 192.168.4.20 or cache.prod.svc.cluster.local", "No route to [redacted] or [redacted]"],
    ["No route to [fd00:1::7]:443", "No route to [redacted]"],
    ["No answer from 203.0.113.5:9100 or localhost:4000", "No answer from [redacted] or [redacted]"],
    ["No answer from http://ledger:8080/v1", "No answer from http://[redacted]/v1"],
    ["No answer from ledger:5432", "No answer from [redacted]"],
    ["No answer from stock-api:8000", "No answer from [redacted]"],
    ["getaddrinfo ENOTFOUND ledger", "getaddrinfo ENOTFOUND [redacted]"],
    ["dial tcp ledger:7001: i/o timeout", "dial tcp [redacted]: i/o timeout"],
    ["Cannot use postgres://ledger.example.com/main", "Cannot use [redacted]"],
    ["Cannot use Server=ledger;Pooling=true", "Cannot use Server=[redacted];Pooling=true"],
    ["Role arn:aws:iam::000000000000:role/shop may not", "Role [redacted] may not"],
    ["No queue arn:aws:sqs:eu-west-1:000000000000:post", "No queue arn:aws:sqs:eu-west-1:[redacted]:post"],
    ["Cannot open /var/lib/shop/keys or D:\\shop\\keys", "Cannot open [redacted] or [redacted]"],
    ["Cannot open /home/shop/notes", "Cannot open [redacted]"],
    ["Cannot open /app/config.yml or /data/uploads/a.pdf", "Cannot open [redacted] or [redacted]"],
    ["Broke in /build/src/pay.ts", "Broke in [redacted]"],
    ["Failed: SELECT pay FROM staff", "Failed: [redacted]"],
    ["Failed: select * from staff", "Failed: [redacted]"],
    ["Failed: delete from staff where id = 1", "Failed: [redacted]"],
    ["Failed: insert into staff values (1)", "Failed: [redacted]"],
    ["Failed: update staff set pay = 1", "Failed: [redacted]"],
    ["com.shop.StockException: None left", "None left"],
    ["\u001b[31mNone left\u001b[0m", "None left"],
    ["invoice\u202efdp.exe", "invoicefdp.exe"],
  ])("cleans %j", (text, expected) => {
    expect(redact(text).trim()).toBe(expected);
  });

  it.each([
    "\n    at async Stock.take (stock.js:4:2)",
    "\n    at stock.js:4:2",
    "\n   at Shop.Stock.Take(Int32 count)",
    " at com.shop.Stock.take(Stock.java:9)",
    "\nstock.rb:9:in 'take'",
    "\ngoroutine 7 [running]:\nmain.take()",
  ])("drops the frame %j", (frame) => {
    expect(redact(`None left${frame}`).trim()).toBe("None left");
  });

  it.each([
    "No record 0b9f6c1e-52d7-4a38-9d41-6e0f3a7c2b15 on 2031-03-04T09:00:00Z.",
    "The file budget.local.xlsx is not in scans/march.pdf or /data/march.pdf.",
    "POST /v1/users/5/tokens and GET /app/settings are closed.",
    "Select a plan from the list, then update your card.",
    "Gift card order 1234567890123 has a typo at notes.yml:12:3.",
    "Meet at 10:30:15 at Depot (north), or at Gate(4) if that is shut.",
    "Version 10.2.1 needs kim@example.com to write to https://example.com/docs?page=2.",
    "Firmware 10.0.3.1 cannot call localhost, and limit:5000 is too high.",
    "arn:aws:sqs:eu-west-1:000000000000:post",
    "<b>Bold</b> and **stars** are text.",
  ])("leaves %j alone", (text) => {
    expect(redact(text)).toBe(text);
  });
});

it("gives plain prose, which skips the patterns, what they would have given it", () => {
  const word = fc.constantFrom(
    ..."password pin cvv otp token key card Bearer Basic dial tcp Stack trace select from at is tulips Error 7 123 4111 20s".split(
      " ",
    ),
  );
  const words = fc.array(fc.tuple(word, fc.constantFrom("", "", ":", ".")), { minLength: 1, maxLength: 5 });
  const property = fc.property(words, (parts) => {
    const text = parts.map((part) => part.join("")).join(" ");
    // The tilde makes the text no plain prose.
    expect(`~ ${redact(text)}`).toBe(redact(`~ ${text}`));
  });
  fc.assert(property, { seed: 9457, numRuns: 5000 });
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

it("gives a text that lacks a pattern's clue what the pattern would have given it", () => {
  const everyClue = "Traceback 0.0 Error ~\n~ ";
  const piece = fc.constantFrom(
    ..."at |a.rb|:4|:2|:in |(|)|\n| |a|.js|.local|http://|fd00:|::1|10.0|.0.1|:5432|:|\\|A|Exception".split(
      "|",
    ),
  );
  const property = fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
    const text = `~ ${pieces.join("")}`;
    expect(redact(everyClue + text)).toBe(everyClue + redact(text));
  });
  fc.assert(property, { seed: 9457, numRuns: 20_000 });
});
