import { describe, expect, it } from "vitest";
import { nextActions } from "../../problem/nextActions.js";
import { toPointer } from "../parse/toPointer.js";
import { readProblem } from "../readProblem.js";
import { createdBy, inSeconds, pointersOf, read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

const DOCUMENT = { "content-type": "application/problem+json" };

describe("RFC 9457", () => {
  it("keeps its members and sanitised extensions", async () => {
    const body = {
      type: "https://shop.test/out-of-stock",
      title: "Out of stock",
      detail: "Two are left.",
      instance: "/carts/7",
      left: 2,
      input: { qty: 5 },
      audit: { apiKey: "k", by: "stock" },
    };
    expect(await read(409, body, DOCUMENT)).toEqual({
      type: body.type,
      title: body.title,
      detail: body.detail,
      instance: body.instance,
      status: 409,
      kind: "conflict",
      recovery: "prerequisite",
      duration: "permanent",
      outcome: "not_started",
      extensions: { left: 2, audit: { by: "stock" } },
    });
  });

  it("ignores members of the wrong type", () => {
    expect(
      toProblem({
        type: "urn:x:y",
        title: { fr: "Non" },
        status: "404",
        detail: 9,
        instance: [],
        steps: [null, 3],
      }),
    ).toEqual({
      type: "urn:x:y",
      kind: "unexpected",
      recovery: "human_decision",
      duration: "unknown",
      outcome: "unknown",
    });
  });

  it("resolves relative URIs against the response", async () => {
    const response = new Response('{"type":"closed","instance":"/log/4?token=abc&page=2"}', {
      status: 403,
      headers: DOCUMENT,
    });
    Object.defineProperty(response, "url", { value: "https://shop.test/v2/orders" });
    expect(await readProblem(response)).toMatchObject({
      type: "https://shop.test/v2/closed",
      instance: "https://shop.test/log/4?page=2",
    });
  });

  it("reads the XML form", async () => {
    const xml =
      '<problem xmlns="urn:ietf:rfc:7807"><title>Q&amp;A is shut</title><status>403</status><open><i>Mon</i></open></problem>';
    expect(await read(403, xml)).toMatchObject({ title: "Q&A is shut", extensions: { open: ["Mon"] } });
  });

  it("takes the kit's own members, but never the word that repeating is harmless", async () => {
    const steps = [
      { label: "Reserve", status: "completed", id: "res_1" },
      { label: "Pay", status: "failed" },
    ];
    const problem = await read(502, {
      title: "Half way",
      status: 502,
      steps,
      retryAt: inSeconds(9),
      idempotent: true,
    });
    expect(problem).toMatchObject({ outcome: "partial", steps, retryAt: inSeconds(9) });
    expect(problem).not.toHaveProperty("idempotent");
  });

  it("keeps the IDs that a failure lists as done, and offers no retry", () => {
    const problem = toProblem({ status: 500, completed: [{ id: "shp_2" }] });
    expect(createdBy(problem)).toEqual(["shp_2"]);
    expect(nextActions(problem)).not.toContainEqual({ kind: "retry" });
    expect(toProblem({ status: 415, accepted: ["png"] })).not.toHaveProperty("steps");
  });

  it("honours actions that the source names, with safe links only", () => {
    const actions = [
      { id: "open-settings" },
      { rel: "support", href: "javascript:alert(1)" },
      { id: "dance" },
    ];
    expect(toProblem({ type: "urn:shop:odd", actions }).actions).toEqual([
      { kind: "fix_account" },
      { kind: "escalate" },
    ]);
    expect(toProblem({ status: 402, billing_url: "https://shop.test/pay" }).actions).toEqual([
      { kind: "fix_account", href: "https://shop.test/pay" },
    ]);
  });
});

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

describe("field errors", () => {
  it.each(
    [
      "#/legs/1/to",
      "/legs/1/to",
      "legs[1].to",
      "$.legs[1].to",
      "legs[1][to]",
      "legs.1.to",
      "legs[1]['to']",
      ["legs", 1, { key: "to" }],
    ].map((path) => [path]),
  )("spells %j as a pointer", (path) => {
    expect(toPointer(path)).toBe("/legs/1/to");
  });

  it("escapes and decodes keys", () => {
    expect([toPointer(["a/b~c"]), toPointer("#/first%20name"), toPointer("#/100%")]).toEqual([
      "/a~1b~0c",
      "/first name",
      "/100%",
    ]);
  });

  const why = "must be an airport";
  it.each(
    Object.entries({
      "JSON:API": { errors: [{ detail: why, source: { pointer: "/legs/1/to" } }] },
      "ASP.NET": { title: "Check the form", errors: { "legs[1].to": [why] } },
      "Django REST framework": { legs: [{}, { to: [why] }] },
      FastAPI: { detail: [{ loc: ["body", "legs", 1, "to", "str"], msg: why, input: "echoed" }] },
      Spring: { errors: [{ field: "legs[1].to", defaultMessage: why, rejectedValue: "echoed" }] },
      Symfony: { violations: [{ propertyPath: "legs[1].to", title: why }] },
      Ajv: { errors: [{ instancePath: "/legs/1", params: { missingProperty: "to" }, message: why }] },
      Fastify: { message: `body/legs/1/to ${why}` },
      NestJS: { statusCode: 400, message: [`legs.1.to ${why}`] },
      Google: { error: { details: [{ fieldViolations: [{ field: "legs[1].to", description: why }] }] } },
      Discord: { code: 50035, errors: { legs: { 1: { to: { _errors: [{ message: why }] } } } } },
      GitLab: { message: { "legs.1.to": [why] } },
      PayPal: { details: [{ field: "/legs/1/to", value: "echoed", description: why }] },
      Slack: { ok: false, errors: [`${why} [json-pointer:/legs/1/to]`] },
      GraphQL: {
        errors: [
          { message: `Variable "$legs" got invalid value "echoed" at "legs[1].to"; ${why}`, locations: [] },
        ],
      },
      JSend: { status: "fail", data: { "legs.1.to": why } },
    }),
  )("reads those of %s", async (_name, body) => {
    const problem = await read(400, body);
    expect(problem?.errors).toMatchObject([{ pointer: "/legs/1/to", detail: expect.stringContaining(why) }]);
    expect(JSON.stringify(problem)).not.toContain("echoed");
  });

  it("reads a bare map whose fields are named like a problem's members", async () => {
    expect(pointersOf(await read(422, { title: ["is too short"], message: ["is empty"] }))).toEqual([
      "/title",
      "/message",
    ]);
    expect(pointersOf(await read(422, { zip: "cannot be blank" }))).toEqual(["/zip"]);
  });

  it("names a header in words, since it is no part of the input", async () => {
    const problem = await read(422, { detail: [{ loc: ["header", "x-region"], msg: "Missing" }] });
    expect(problem?.detail).toBe("x-region: Missing");
  });

  it("takes a secret value out of the complaint that quotes it", async () => {
    const problem = await read(400, {
      errors: [{ path: ["password"], value: "tulips", message: "tulips is too common" }],
    });
    expect(problem?.errors?.[0]?.detail).toBe("[redacted] is too common");
  });
});
