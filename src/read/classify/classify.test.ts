import { describe, expect, it } from "vitest";
import { nextActions } from "../../problem/nextActions.js";
import { inSeconds, NOW, read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

describe("a bare status", () => {
  it.each([
    [400, "invalid_input", "not_started"],
    [401, "unauthenticated", "not_started"],
    [402, "out_of_credit", "not_started"],
    [403, "forbidden", "not_started"],
    [404, "not_found", "not_started"],
    [405, "unsupported", "not_started"],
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

  it.each([417, 507, 508, 525, 526])("%i does not pass with time", async (status) => {
    expect((await read(status))?.duration).toBe("permanent");
  });

  it.each([400, 403, 409, 413])("%i means wait when it names a delay", async (status) => {
    expect((await read(status, "", { "retry-after": "9" }))?.retryAt).toBe(inSeconds(9));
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
    [200, { error: "service_unavailable" }, {}, "unknown"],
    [200, { error: "It broke.", kind: "unexpected" }, {}, "unknown"],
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
    { "x-app-limit-24hour-remaining": "0", "x-app-limit-24hour-reset": "90" },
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

  it("reads Google's spent quota as a daily cap, though it comes as a 403", async () => {
    expect(await read(403, { error: { errors: [{ reason: "quotaExceeded" }] } })).toMatchObject({
      kind: "rate_limited",
      dailyCap: true,
    });
  });

  it.each([
    ["0.25h", 900],
    ["2d", 172_800],
    ["1500ms", 1.5],
  ])("reads the duration %s", async (reset, seconds) => {
    expect((await read(429, "", { "x-ratelimit-reset": reset }))?.retryAt).toBe(inSeconds(seconds));
  });

  it("ignores a short delay beside a daily cap, and does not lead with retry", () => {
    const problem = toProblem({
      code: 429,
      details: [{ retryDelay: "8s" }, { violations: [{ quotaId: "ImagesPerDay" }] }],
    });
    expect([problem.dailyCap, problem.retryAt, nextActions(problem)[0]?.kind]).toEqual([
      true,
      undefined,
      "fix_account",
    ]);
  });
});
