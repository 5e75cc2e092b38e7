import { describe, expect, it } from "vitest";
import { nextActions } from "../../problem/nextActions.js";
import type { Rule } from "../context.js";
import { findProblem } from "../findProblem.js";
import { inSeconds, NOW, read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

describe("a bare status", () => {
  it.each([
    [400, "invalid_input", "not_started"],
    [401, "unauthenticated", "not_started"],
    [402, "out_of_credit", "not_started"],
    [409, "conflict", "not_started"],
    [413, "too_large", "not_started"],
    [418, "unexpected", "not_started"],
    [423, "busy", "not_started"],
    [428, "prerequisite", "not_started"],
    [429, "rate_limited", "not_started"],
    [451, "restricted", "not_started"],
    [499, "network", "unknown"],
    [500, "unavailable", "unknown"],
    [503, "unavailable", "unknown"],
    [504, "timeout", "unknown"],
  ])("%i on a write is %s and %s", async (status, kind, outcome) => {
    expect(await read(status)).toMatchObject({ status, kind, outcome });
  });

  it("changed nothing on a read", async () => {
    expect(await read(504, "", {}, { method: "get" })).toMatchObject({
      outcome: "not_started",
      readOnly: true,
    });
  });
});

describe("evidence", () => {
  it.each([
    [
      429,
      { error: { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } } },
      "out_of_credit",
    ],
    [
      429,
      { error: { code: "rate_limit_exceeded", message: "Request too large for one minute." } },
      "too_large",
    ],
    [429, { message: "See billing to raise your quota." }, "rate_limited"],
    [403, { error: { errors: [{ reason: "userRateLimitExceeded" }] } }, "rate_limited"],
    [403, [{ errorCode: "REQUEST_LIMIT_EXCEEDED" }], "rate_limited"],
    [400, { __type: "com.example#TooManyRequestsException" }, "rate_limited"],
    [400, [{ errorCode: "UNABLE_TO_LOCK_ROW", message: "Held by a flow.", fields: [] }], "busy"],
    [400, { error: "slow_down" }, "rate_limited"],
    [400, { error: "invalid_grant" }, "unauthenticated"],
    [400, { error: { code: "context_length_exceeded" } }, "too_large"],
    [400, { error: { details: [{ reason: "API_KEY_INVALID" }] } }, "bad_credentials"],
    [400, { code: 9, details: [] }, "prerequisite"],
    [400, { type: "https://api.test/errors/card-declined" }, "needs_decision"],
    [401, { error: { type: "invalid_request_error" } }, "unauthenticated"],
    [409, { code: "conflict_error" }, "busy"],
    [200, { ok: false, error: "token_revoked" }, "unauthenticated"],
    [200, { status: "OVER_QUERY_LIMIT", error_message: "Wait a little." }, "rate_limited"],
    [200, { error: { code: "503", message: "No replica is up." } }, "unavailable"],
  ])("reads %i %j as %s", async (status, body, kind) => {
    expect(await read(status, body)).toMatchObject({ kind });
  });

  it("lets a retry flag set the duration, but not vouch for a write", async () => {
    expect(await read(400, "", { "x-should-retry": "true" })).toMatchObject({
      duration: "temporary",
      recovery: "retry_later",
    });
    expect(await read(502, { retryable: false })).toMatchObject({
      duration: "permanent",
      recovery: "human_decision",
    });
    expect(await read(500, { retryable: "true" })).toMatchObject({
      duration: "temporary",
      outcome: "unknown",
    });
  });

  it.each([
    [503, {}, { "retry-after": "3" }, "not_started"],
    [409, { code: "idempotency_key_in_use" }, {}, "unknown"],
    [502, { code: "ECONNREFUSED" }, {}, "unknown"],
    [200, { error: "It broke." }, { "retry-after": "3" }, "unknown"],
  ])("gives %i %j %j the outcome %s", async (status, body, headers, outcome) => {
    expect(await read(status, body, headers)).toMatchObject({ outcome });
  });

  it("reads a bearer challenge", async () => {
    const challenge =
      'Basic realm="a, b", Bearer error="insufficient_scope", error_description="Ask \\"IT\\", please", scope="a:r b:w"';
    expect(await read(403, "", { "www-authenticate": challenge })).toMatchObject({
      code: "insufficient_scope",
      detail: 'Ask "IT", please',
      scopes: ["a:r", "b:w"],
    });
  });
});

describe("delays", () => {
  it.each<Record<string, string>>([
    { "retry-after": "90" },
    { "retry-after": "90, 90" },
    { "retry-after": "Tue, 04 Mar 2031 09:01:30 GMT" },
    { "retry-after": "Tuesday, 04-Mar-31 09:01:30 GMT" },
    { "retry-after": "Tue Mar  4 09:01:30 2031" },
    { "retry-after": "Tue, 04 Mar 2031 15:01:30 GMT", date: "Tue, 04 Mar 2031 15:00:00 GMT" },
    { "retry-after-ms": "90000", "retry-after": "5" },
    { "retry-after": "90", "x-ratelimit-remaining": "0", "x-ratelimit-reset": "5" },
    { ratelimit: '"hour";r=3;t=3000, "minute";r=0;t=90' },
    { ratelimit: "limit=5, remaining=0, reset=90" },
    { "x-rate-limit-remaining": "0", "x-rate-limit-reset": String(NOW / 1000 + 90) },
    { "x-ratelimit-reset": String(NOW + 90_000) },
    { "x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "90" },
    {
      "x-ratelimit-remaining-tokens": "0",
      "x-ratelimit-reset-tokens": "1m30s",
      "x-ratelimit-remaining-requests": "4",
      "x-ratelimit-reset-requests": "1h",
    },
  ])("reads 90 seconds from %j", async (headers) => {
    expect((await read(429, "", headers))?.retryAt).toBe(inSeconds(90));
  });

  it.each([
    { retry_after: 4.5 },
    { retryAfter: "4.5" },
    { "Retry-After": 4.5 },
    { retry_after_ms: 4500 },
    { parameters: { retry_after: 4.5 } },
    { error: { details: [{ retryDelay: "4.5s" }] } },
    "---\nretry_after: 4.5\n---\n# Wait",
  ])("reads 4.5 seconds from the body %j", async (body) => {
    expect((await read(429, body))?.retryAt).toBe(inSeconds(4.5));
  });

  it.each(["-4", "later", "1e3", "4 March", ""])("invents no delay from %j", async (value) => {
    const problem = await read(429, "", { "retry-after": value });
    expect([problem?.duration, problem?.retryAt]).toEqual(["temporary", undefined]);
  });

  it("reads an empty counter as a limit on a 403, but not on a 404", async () => {
    const empty = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "30" };
    expect(await read(403, "", empty)).toMatchObject({ kind: "rate_limited", retryAt: inSeconds(30) });
    expect(await read(403, "", { ...empty, "x-ratelimit-remaining": "9" })).toMatchObject({
      kind: "forbidden",
    });
    expect(await read(404, "", { ...empty, "retry-after": "30" })).not.toHaveProperty("retryAt");
  });

  it("ignores a short delay beside a daily cap, and does not lead with retry", () => {
    const problem = toProblem({
      code: 429,
      details: [{ retryDelay: "8s" }, { violations: [{ quotaId: "ImagesPerDay" }] }],
    });
    expect([problem.dailyCap, problem.retryAt, nextActions(problem)[0]?.kind]).toEqual([
      true,
      undefined,
      "escalate",
    ]);
  });
});

describe("host rules", () => {
  const rules: Rule[] = [
    ({ body }) => ((body as { deep: { no: string } }).deep.no ? {} : undefined),
    ({ code }) => (code === "E17" ? { kind: "out_of_credit", title: "No stamps left" } : undefined),
    ({ body }) =>
      (body as { rc?: number }).rc === 8 ? { kind: "busy", detail: "Locked, password=abc" } : undefined,
  ];

  it("outrank every other sign, and one that throws is passed over", async () => {
    const problem = await read(429, { code: "E17", retryable: true }, { "retry-after": "5" }, { rules });
    expect(problem).toMatchObject({ kind: "out_of_credit", title: "No stamps left", duration: "permanent" });
    expect(problem).not.toHaveProperty("retryAt");
  });

  it("find a failure in a shape of the host's own, and are redacted like the rest", async () => {
    const expected = { kind: "busy", detail: "Locked, password=[redacted]" };
    expect(await read(200, { rc: 8 }, {}, { rules })).toMatchObject(expected);
    expect(findProblem({ rc: 8 }, { rules })).toMatchObject(expected);
    expect(findProblem({ rc: 0, code: "E17" }, { rules })).toBeUndefined();
  });

  it("apply to each row of a batch", () => {
    const rows = [
      { ok: true, id: "a" },
      { ok: false, error: "E17" },
    ];
    expect(findProblem(rows, { rules })).toMatchObject({ kind: "out_of_credit", outcome: "partial" });
  });

  it("cannot declare a write harmless", () => {
    const reckless = (() => ({
      idempotent: true,
      readOnly: true,
      settled: "fixed",
      outcome: "not_started",
    })) as Rule;
    expect(Object.keys(toProblem({ status: 500 }, { rules: [reckless] }))).toEqual([
      "type",
      "status",
      "kind",
      "recovery",
      "duration",
      "outcome",
    ]);
  });
});
