import { describe, expect, it } from "vitest";
import { inSeconds, NOW, read } from "../../testing/replies.js";
import { toProblem } from "../../toProblem.js";

it.each([
  "\n Please fix your mistakes.",
  "\n\nFix the errors and try again.",
  "\nDuring task with name 'tools' and id '4'",
  " Received Model Group=small\nAvailable Model Group Fallbacks=None",
])("drops the trailer %j", (trailer) => {
  expect(toProblem(`The shelf is empty.${trailer}`).detail).toBe("The shelf is empty.");
});

describe("a delay in words", () => {
  it.each([
    ["Please try again in 1m2.5s.", 62.5],
    ["Please retry after 20 seconds.", 20],
    ["Try again in 250 milliseconds", 0.25],
    ["Try again in 2 days 1 hour.", 176_400],
    [`The limit resets at ${inSeconds(7200)}.`, 7200],
  ])("is read from %j", async (text, seconds) => {
    expect((await read(429, text))?.retryAt).toBe(inSeconds(seconds));
  });

  it("gives way to a header, and means nothing for a lasting failure", async () => {
    expect((await read(429, "Try again in 5s", { "retry-after": "9" }))?.retryAt).toBe(inSeconds(9));
    expect(await read(404, "Try again in 5s")).not.toHaveProperty("retryAt");
    expect(toProblem("Try again in 5 months", { now: NOW })).not.toHaveProperty("retryAt");
  });
});

describe("a known phrase", () => {
  const quota = "You exceeded your current quota, please check your plan.";

  it.each([
    [400, "Your credit balance is too low to go on.", "out_of_credit"],
    [429, "Insufficient credits. Add more.", "out_of_credit"],
    [400, "Budget has been exceeded! Team=shop", "out_of_credit"],
    [429, "Your team has used all available credits.", "out_of_credit"],
    [429, `${quota} See https://platform.openai.com/docs`, "out_of_credit"],
    [429, quota, "rate_limited"],
    [400, "The input token count (900) exceeds the most allowed.", "too_large"],
    [400, "Your input exceeds the context window of this model.", "too_large"],
    [400, "Incorrect API key provided.", "bad_credentials"],
    [400, "API key not valid. Please pass another.", "bad_credentials"],
    [401, "Access denied due to invalid subscription key.", "bad_credentials"],
    [403, "This API key is invalid", "bad_credentials"],
    [422, "This API key is invalid", "invalid_input"],
    [403, "The security token included in the request is invalid.", "bad_credentials"],
    [403, "You have hit a secondary rate limit.", "rate_limited"],
  ])("reads %i %j as %s", async (status, message, kind) => {
    expect((await read(status, { message }))?.kind).toBe(kind);
  });

  it.each([
    [quota, { kind: "out_of_credit" }],
    [`${quota} See https://ai.google.dev/docs/rate-limits`, { kind: "rate_limited" }],
    ["Rate limit reached for this model", { kind: "rate_limited", outcome: "unknown" }],
    ["Limit hit: free-models-per-day", { kind: "rate_limited", dailyCap: true }],
    ["The model is overloaded.", { kind: "unavailable" }],
    ["Output validation error: total is missing", { kind: "unexpected", outcome: "unknown" }],
    ["MCP error -32602: Output validation error: total is missing", { outcome: "unknown" }],
    ["MCP error -32602: Resource file:///a not found", { kind: "not_found" }],
  ])("reads %j with no status", (text, expected) => {
    expect(toProblem(text)).toMatchObject(expected);
  });

  it.each([
    ["Request timed out.", "timeout"],
    ["Cannot connect to host shop:443 ssl:default", "network"],
    ['Read timeout on endpoint URL: "https://shop.test"', "timeout"],
  ])("reads %j as a fault of the connection, and shows none of it", (text, kind) => {
    const problem = toProblem(text);
    expect([problem.kind, problem.outcome, problem.detail]).toEqual([kind, "unknown", undefined]);
  });
});

it.each([
  ["socket hang up", "network"],
  ["connect ECONNREFUSED 192.0.2.1:443", "network"],
  ['Post "https://shop.test/pay": context deadline exceeded', "timeout"],
  ["McpError: Timed out while waiting for response to ClientRequest.", "timeout"],
])("reads %j, of which only the text is left, as %s", (text, kind) => {
  const problem = toProblem(text);
  expect([problem.kind, problem.outcome, problem.detail]).toEqual([kind, "unknown", undefined]);
});
