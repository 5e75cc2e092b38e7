import { describe, expect, it } from "vitest";
import { inSeconds, read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

const DOCUMENT = { "content-type": "application/problem+json" };

describe("the message", () => {
  const detail = "The label printer is out of paper.";

  it.each(
    [
      { message: detail, error: "Bad Request" },
      { error: detail },
      { error: { message: detail } },
      [{ error: { message: detail } }],
      { error: { message: JSON.stringify({ error: { message: detail } }) } },
      { detail: { code: "paper", message: detail } },
      { errors: [{ title: detail }] },
      { errors: [detail] },
      { errorMessages: [detail], errors: {} },
      { error: "printer", error_description: detail },
      { Fault: { Error: [{ Message: detail }] } },
      { issue: [{ diagnostics: detail }] },
      `\ufeff{"Message":"${detail}"}`,
      `<Response><Errors><Error><Message><![CDATA[${detail}]]></Message></Error></Errors></Response>`,
      JSON.stringify(detail),
      detail,
    ].map((body) => [body]),
  )("is found in %j", async (body) => {
    expect(await read(400, body, { "content-type": "text/html" })).toMatchObject({ detail });
  });

  it.each([
    "Not Found",
    "404 Not Found",
    { error: "An error occurred." },
    { message: "Error: [object Object]" },
    { title: "Not Found", status: 404 },
    { message: "NO_SUCH_THING", code: "NO_SUCH_THING" },
    '{"message":"cut sho',
    "<!doctype html><title>Lost?</title>",
  ])("is left out of %j, which says nothing", async (body) => {
    const problem = await read(404, body);
    expect([problem?.kind, problem?.title, problem?.detail]).toEqual(["not_found", undefined, undefined]);
  });

  it("may be a single word", () => {
    expect(toProblem({ detail: "Expired" }).detail).toBe("Expired");
  });

  it("is withheld from a 500, unless that is a problem document", async () => {
    expect(await read(500, { message: detail })).not.toHaveProperty("detail");
    expect(await read(500, { detail }, DOCUMENT)).toMatchObject({ detail });
  });

  it.each([
    `429 {"error":{"message":"${detail}"}}`,
    `HTTP 429: ${detail}`,
    `\`\`\`json\n{"status":429,"detail":"${detail}"}\n\`\`\``,
    `Upstream said: {"status":429,"detail":"${detail}"}`,
  ])("is peeled out of %s", (text) => {
    for (const failure of [text, new Error(text)])
      expect(toProblem(failure)).toMatchObject({ kind: "rate_limited", detail });
  });

  it("is not taken for a status when it starts with a count", () => {
    expect(toProblem("404 rows were left out")).toMatchObject({
      kind: "unexpected",
      detail: "404 rows were left out",
    });
  });
});

describe("the facts beside it", () => {
  it.each([
    [400, { param: "legs[1].to" }, { errors: [{ pointer: "/legs/1/to" }] }],
    [400, { trace_id: "t-9" }, { reference: "t-9" }],
    [403, { needed: "chat:write,files:read" }, { scopes: ["chat:write", "files:read"] }],
    [429, { error: { resets_in_seconds: 400_000 } }, { retryAt: inSeconds(400_000) }],
    [429, { metadata: { headers: { "X-RateLimit-Reset": "60" } } }, { retryAt: inSeconds(60) }],
    [504, { status_url: "/jobs/4" }, { actions: [{ kind: "check_status", href: "/jobs/4" }] }],
    [402, { links: [{ url: "https://a.test/pay" }] }, { actions: [{ href: "https://a.test/pay" }] }],
    [200, { promptFeedback: { blockReason: "OTHER" } }, { kind: "restricted" }],
    [200, { name: "operations/4", done: true, error: { code: 5 } }, { kind: "not_found" }],
    [200, { error: { code: -32001, message: "Gave up: timed out" } }, { kind: "timeout" }],
  ])("are read from %i %j", async (status, body, expected) => {
    expect(await read(status, body)).toMatchObject(expected);
  });

  it("include a Problem that a framework kept as the cause", () => {
    const problem = toProblem({ status: 429, steps: [{ status: "completed", id: "cus_1" }] });
    expect(toProblem(JSON.stringify({ message: "Tool failed", cause: { problem } }))).toEqual(problem);
  });

  it("leave out the words of a debug handler", async () => {
    expect(await read(503, { message: "Pool shop-3 is dry", exception: "PoolError" })).not.toHaveProperty(
      "detail",
    );
  });
});
