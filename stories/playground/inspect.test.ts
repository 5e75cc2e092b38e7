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
  return result.advice;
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
  [pasted('{"id":"inv_1"}'), "success", "came with an error status"],
  [pasted("HTTP/2 302\nlocation: /orders/7"), "mistake", "redirect"],
  [pasted('HTTP/2 200\n\n{"id":'), "mistake", "not valid JSON"],
  [pasted("{"), "mistake", "not valid JSON"],
])("there is no card for %j", (input, verdict, words) => {
  expect(inspect(input)).toEqual({ verdict, summary: expect.stringContaining(words) });
});
