import { describe, expect, test } from "vitest";
import { parseReply } from "./parseReply.js";

const BODY = '{"message":"Slow down."}';
const LIMITED = { reply: { status: 429, headers: { "retry-after": "30" }, body: BODY } };
const FINAL = `HTTP/2 429 \r\nretry-after: 30\r\n\r\n${BODY}`;

describe("curl -i output", () => {
  test.each([
    ["HTTP/1.1", `HTTP/1.1 429 Too Many Requests\nRetry-After: 30\n\n${BODY}\n`],
    ["HTTP/2 with CRLF", FINAL],
    ["a byte order mark", `\ufeff${FINAL}`],
    ["a byte order mark in the body", FINAL.replace("{", "\ufeff{")],
    ["100 Continue", `HTTP/1.1 100 Continue\r\n\r\n${FINAL}`],
    ["redirects", `HTTP/1.1 301 Moved\r\nLocation: /a\r\n\r\nHTTP/2 307\r\nlocation: /b\r\n\r\n${FINAL}`],
    ["a proxy tunnel", `HTTP/1.1 200 Connection established\r\n\r\n${FINAL}`],
    ["the command in front", `$ curl -i https://api.example.com/invoices\n${FINAL}`],
    ["an indented paste", FINAL.replace(/^(?=.)/gm, "    ")],
  ])("gives the last reply: %s", (_name, text) => {
    expect(parseReply(text)).toEqual(LIMITED);
  });

  test("its own status beats the typed one", () => {
    expect(parseReply(FINAL, "nonsense")).toEqual(LIMITED);
  });

  test("joins repeated headers, and keeps colons in their values", () => {
    expect(parseReply("HTTP/2 503\nVia: a:1\nvia: b:2")).toEqual({
      reply: { status: 503, headers: { via: "a:1, b:2" }, body: "" },
    });
  });

  test("keeps a body that has empty lines or quotes a status line", () => {
    const body = "The upstream said:\n\nHTTP/1.1 200 OK";
    expect(parseReply(`HTTP/2 502\n\n${body}`)).toEqual({ reply: { status: 502, headers: {}, body } });
  });
});

test.each([
  ["422", 422],
  [" 200 ", 200],
  ["", undefined],
])("a bare body takes the typed status %j", (typed, status) => {
  expect(parseReply(`\ufeff${BODY}`, typed)).toEqual({ reply: { status, headers: {}, body: BODY } });
});

test.each([
  ["", "", "Paste a JSON object"],
  ["it broke", "", "Paste a JSON object"],
  ['{"message": ', "", "not valid JSON"],
  [BODY, "42", "from 200 to 599"],
  [BODY, "600", "from 200 to 599"],
  ["HTTP/1.1 OK", "", "status line"],
  ["HTTP/1.1 100 Continue\n\n", "", "interim"],
  [`HTTP/2 429\nretry-after: 30\n${BODY}`, "", "empty line"],
  ["> GET / HTTP/2\n< HTTP/2 429\n< retry-after: 30", "", "curl -v"],
])("explains what is wrong with %j and the status %j", (text, status, words) => {
  expect(parseReply(text, status)).toEqual({ mistake: expect.stringContaining(words) });
});
