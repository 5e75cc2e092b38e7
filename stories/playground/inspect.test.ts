import { describe, expect, test } from "vitest";
import type { Advice } from "./advise.js";
import { type Input, inspect } from "./inspect.js";
import { SAMPLES } from "./samples.js";

const pasted = (text: string, method = "GET"): Input => ({ text, method, status: "" });

/** A reply with a type and a reference, so that a test sees only the lack that it is about. */
function typed(status: number | string, members: object = {}, method = "GET"): Input {
  const body = { type: "https://api.example.com/problems/sample", title: "It did not work", ...members };
  const head = `HTTP/2 ${status}\ncontent-type: application/problem+json\nx-request-id: req_1`;
  return pasted(`${head}\n\n${JSON.stringify(body)}`, method);
}

function adviceOn(input: Input): Advice[] {
  const result = inspect(input);
  if (result.verdict !== "failure") throw new Error(result.summary);
  return result.advice ?? [];
}

const lacksOf = (input: Input): string[] => adviceOn(input).map(({ lack }) => lack);

describe("advice", () => {
  test.each<[string, Input, string[]]>([
    ["a plain 404", typed(404), []],
    ["an error in a 200", typed(200), ["An error inside a 200"]],
    ["an error in a 207", typed(207), []],
    ["about:blank", typed(404, { type: "about:blank" }), ["No stable type"]],
    ["a 422 without pointers", typed(422), ["No pointers to the fields"]],
    ["a 422 with pointers", typed(422, { errors: [{ pointer: "#/due", detail: "Too early." }] }), []],
    ["a 429 without a delay", typed(429), ["No delay"]],
    ["a 503 without a delay", typed(503), ["No delay"]],
    ["a 503 with a delay", typed("503\nretry-after: 5"), []],
    ["a spent quota", typed(429, { code: "insufficient_quota" }), []],
    ["a write that timed out", typed(504, {}, "POST"), ["No word on whether the write happened"]],
    ["a write that says it did nothing", typed(504, { outcome: "not_started" }, "POST"), []],
    ["a query", typed(404, { detail: "SELECT id FROM invoices" }), ["Internals are leaked"]],
    ["a status alone", pasted("HTTP/2 404"), ["No stable type", "No reference"]],
  ])("on %s", (_name, input, lacks) => {
    expect(lacksOf(input)).toEqual(lacks);
  });

  test("a request_id member is a reference, as the advice says", () => {
    expect(lacksOf(pasted('HTTP/2 404\n\n{"request_id":"req_1"}'))).not.toContain("No reference");
  });

  test("names the parts that were not pasted, and does not judge them", () => {
    const bare = { ...pasted('{"message":"Slow down."}'), status: "429" };
    expect([inspect(bare).summary, lacksOf(bare)]).toEqual([
      expect.stringContaining("no headers"),
      ["No stable type"],
    ]);
    const head = pasted("Status Code: 429\ncontent-type: application/json");
    expect([inspect(head).summary, lacksOf(head)]).toEqual([
      expect.stringContaining("no body"),
      ["No delay"],
    ]);
  });

  test("notices a cut-off body", () => {
    expect(lacksOf(pasted('HTTP/2 404\n\n{"message":"No su'))).toContain("The body is not valid JSON");
  });

  test("does not assume that a bare body came in a 200", () => {
    const input = pasted('{"error":{"message":"No such customer."}}');
    expect(lacksOf(input)).not.toContain("An error inside a 200");
    expect(lacksOf({ ...input, status: "200" })).toContain("An error inside a 200");
  });

  test("says where leaks are without repeating them", () => {
    const [leak] = adviceOn(typed(404, { hosts: [1, 2, 3, 4, 5].map((host) => `10.0.0.${host}`) }));
    expect(leak?.fix).toContain("`/hosts/0`, `/hosts/1`, `/hosts/2`, and 2 more");
    expect(leak?.fix).not.toContain("10.0.0");
  });

  test.each([
    ["429 with no delay", "No delay"],
    ["Error in a 200", "An error inside a 200"],
    ["Bare 422", "No pointers to the fields"],
    ["Leaky 500", "Internals are leaked"],
  ] as const)("the sample “%s” lives up to its name", (name, lack) => {
    expect(lacksOf(SAMPLES[name])).toContain(lack);
  });

  test("the complete sample lacks nothing", () => {
    expect(lacksOf(SAMPLES["Complete contract"])).toEqual([]);
  });
});

test.each<[Input, string, string]>([
  [SAMPLES.Success, "success", "is a success"],
  [pasted("HTTP/1.1 204 No Content"), "success", "is a success"],
  [pasted("HTTP/2 304"), "success", "is a success"],
  [pasted(""), "unclear", "Paste a reply"],
  [pasted('{"id":"inv_1"}'), "unclear", "status is missing"],
  [pasted("<h1>Bad Gateway</h1>"), "unclear", "status is missing"],
  [pasted("it broke"), "unclear", "status is missing"],
  [pasted("Request Method: POST\nStatus Code: 200 OK"), "unclear", "body is missing"],
  [pasted("HTTP/2 302\nlocation: /orders/7"), "unclear", "redirect"],
  [pasted('HTTP/2 200\n\n{"id":'), "unclear", "not valid JSON"],
  [pasted("{"), "unclear", "not valid JSON"],
  [{ ...pasted("{}"), status: "42" }, "unclear", "from 200 to 599"],
  [{ ...pasted("{}"), status: "4290" }, "unclear", "from 200 to 599"],
])("there is no card for %j", (input, verdict, words) => {
  expect(inspect(input)).toMatchObject({ verdict, summary: expect.stringContaining(words) });
});

test.each([
  ["<html><h1>Bad Gateway</h1></html>", "502", { kind: "unavailable", status: 502 }],
  ["<Error><Code>SlowDown</Code></Error>", " 503 ", { kind: "rate_limited" }],
  ["No such customer.", "404 Not Found", { kind: "not_found", detail: "No such customer." }],
  ["Error: No such customer.", "404", { kind: "not_found" }],
  ['{"message": "No su', "404", { kind: "not_found" }],
  ["", "401", { kind: "unauthenticated" }],
  ["HTTP/2 429", "nonsense", { kind: "rate_limited" }],
])("%j with the typed status %j gets a card", (text, status, problem) => {
  expect(inspect({ text, status, method: "GET" })).toMatchObject({ problem });
});

test.each([
  [
    "Uncaught (in promise) TypeError: Failed to fetch\n    at save (app.js:1:2)",
    { kind: "network", outcome: "unknown" },
  ],
  ["AxiosError: timeout of 1000ms exceeded", { kind: "timeout" }],
  ["Error: connect ECONNREFUSED 127.0.0.1:80", { kind: "network", outcome: "not_started" }],
  [
    "TypeError: fetch failed\n    at f (/a.js:1:2) {\n  [cause]: Error: refused\n      at g (node:net:1:2) {\n    code: 'ECONNREFUSED'\n  }\n}",
    { kind: "network", outcome: "not_started" },
  ],
  ["Error: No such customer\n    at find (/srv/a.js:1:1)", { detail: "No such customer" }],
  [SAMPLES["Python exception"].text, { kind: "out_of_credit" }],
  [
    'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nrequests.exceptions.HTTPError: 404 Client Error: Not Found for url: https://a.example/x',
    { kind: "not_found" },
  ],
])("the exception %j is read as it would be if caught", (text, problem) => {
  const result = inspect(pasted(text, "POST"));
  expect(result).toMatchObject({ problem, summary: expect.stringContaining("exception") });
  expect(result).not.toHaveProperty("advice");
});

test("an exception's text with a status is read as a body, and the summary says so", () => {
  expect(inspect({ ...pasted("Error: It broke"), status: "422" }).summary).toContain("clear the status");
});

test("the paste's own method and redirect decide what became of a write", () => {
  const refused = "$ curl -iL -d a=1 https://api.example.com\n";
  expect(inspect(pasted(`${refused}HTTP/2 504`))).toMatchObject({ problem: { outcome: "unknown" } });
  expect(inspect(pasted(`${refused}HTTP/2 404`))).toMatchObject({ problem: { outcome: "not_started" } });
  expect(inspect(pasted(`${refused}HTTP/2 303\nlocation: /7\n\nHTTP/2 404`))).toMatchObject({
    problem: { outcome: "unknown" },
  });
});

test("a HAR opens on its first failure, and any of its requests can be read", () => {
  const entry = (status, text) => ({
    request: { method: "POST", url: "https://api.example.com/invoices?token=abc" },
    response: { status, headers: [], content: { text } },
  });
  const input = pasted(
    JSON.stringify({ log: { entries: [entry(200, "{}"), entry(429, "{}"), entry(0, "")] } }),
  );
  expect(inspect(input)).toMatchObject({
    problem: { kind: "rate_limited" },
    archive: { chosen: 1, labels: ["200 POST /invoices", "429 POST /invoices", "No reply POST /invoices"] },
  });
  expect(inspect({ ...input, request: 0 })).toMatchObject({ verdict: "success" });
  expect(inspect({ ...input, request: 2 })).toMatchObject({
    problem: { kind: "network", outcome: "unknown" },
  });
});
