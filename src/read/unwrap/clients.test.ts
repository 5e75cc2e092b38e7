import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";
import axios from "axios";
import ky from "ky";
import OpenAI from "openai";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { STOPPED } from "../../problem/kinds.js";
import { findProblem } from "../findProblem.js";
import { readFailure, readResult } from "../readFailure.js";
import { caught, inSeconds, NOW, pointersOf } from "../testing/replies.js";
import { closedUrl, serve, serveJson } from "../testing/serve.js";
import { toProblem } from "../toProblem.js";

const KEY = "test-key-7781-do-not-show";
const headers = { authorization: `Bearer ${KEY}` };
const context = { now: NOW };

type Post = (url: string, options?: { signal?: AbortSignal; timeout?: number }) => PromiseLike<unknown>;

const clients: Record<string, Post> = {
  async fetch(url, { signal, timeout } = {}) {
    const response = await fetch(url, {
      method: "POST",
      headers,
      signal: timeout ? AbortSignal.timeout(timeout) : signal,
    });
    if (!response.ok) throw response;
  },
  axios: (url, options) => axios.post(url, {}, { headers, proxy: false, ...options }),
  ky: (url, options) => ky.post(url, { headers, retry: 0, ...options }),
  openai: (baseURL, options) =>
    new OpenAI({ baseURL, apiKey: KEY, maxRetries: 0 }).embeddings.create(
      { model: "m", input: "hi" },
      options,
    ),
};

describe.each(Object.entries(clients))("%s", (name, post) => {
  // OpenAI's SDK may have retried, and does not say.
  const turnedAway = name === "openai" ? "unknown" : "not_started";

  it("gives the body, the delay and the reference of a refusal, and nothing of the request", async () => {
    const error = { code: "rate_limit_exceeded", message: "Ten calls a minute is the most." };
    const url = await serveJson(429, { error }, { "retry-after": "12", "x-request-id": "req_41" });
    expect(await readFailure(await caught(post(url)), context)).toEqual({
      type: "about:blank",
      detail: error.message,
      status: 429,
      kind: "rate_limited",
      code: error.code,
      recovery: "retry_later",
      duration: "temporary",
      outcome: turnedAway,
      retryAt: inSeconds(12),
      reference: "req_41",
    });
  });

  it("shows nothing of a gateway's page", async () => {
    const url = await serve((_request, response) =>
      response.writeHead(502).end("<html><p>edge-7 is down</p></html>"),
    );
    const problem = await readFailure(await caught(post(url)));
    expect(problem).toMatchObject({ status: 502, kind: "unavailable", outcome: "unknown" });
    expect(problem).not.toHaveProperty("detail");
  });

  it("reads a refused connection", async () => {
    const problem = toProblem(await caught(post(await closedUrl())));
    // With no answer, ky does not show its settings either.
    expect(problem).toMatchObject({ kind: "network", outcome: name === "ky" ? "unknown" : turnedAway });
    expect(JSON.stringify(problem)).not.toContain("127.0.0.1");
  });

  it("cannot tell what a dropped connection did", async () => {
    const url = await serve((request) => request.socket.destroy());
    expect(toProblem(await caught(post(url)))).toMatchObject({ kind: "network", outcome: "unknown" });
  });

  it("tells a timeout from the person's own abort", async () => {
    const url = await serve(() => {});
    expect(findProblem(await caught(post(url, { timeout: 30 })))).toMatchObject({
      kind: "timeout",
      outcome: "unknown",
    });

    const controller = new AbortController();
    const stopped = await caught(post(await serve(() => controller.abort()), { signal: controller.signal }));
    expect(findProblem(stopped)).toBeUndefined();
    expect(toProblem(stopped)).toMatchObject({ kind: "network", code: STOPPED, outcome: "unknown" });
  });
});

describe("axios", () => {
  it("takes the effect from the request's method, unless the caller declares one", async () => {
    const error = await caught(axios.get(await serveJson(502, {}), { proxy: false }));
    expect(toProblem(error)).toMatchObject({ outcome: "not_started", readOnly: true });
    expect(toProblem(error, { effect: "write" }).outcome).toBe("unknown");
    expect(toProblem(error, { steps: [{ status: "completed", id: "cus_3" }] })).toMatchObject({
      outcome: "partial",
      steps: [{ id: "cus_3" }],
    });
  });

  it("reads a signal's timeout as a timeout", async () => {
    const call = axios.post(await serve(() => {}), {}, { proxy: false, signal: AbortSignal.timeout(30) });
    expect(toProblem(await caught(call)).kind).toBe("timeout");
  });

  it("finds a failure in a resolved response, also one read as bytes", async () => {
    const url = await serveJson(200, { ok: false, error: "user_not_found" });
    expect(await readResult(await axios.post(url, {}, { proxy: false }))).toMatchObject({
      kind: "not_found",
    });
    expect(
      await readResult(await axios.post(url, {}, { proxy: false, responseType: "arraybuffer" })),
    ).toMatchObject({ kind: "not_found" });
    expect(
      await readResult(await axios.post(await serveJson(200, { id: 1 }), {}, { proxy: false })),
    ).toBeUndefined();
  });
});

describe("the AI SDK", () => {
  const generate = (baseURL: string, maxRetries: number) =>
    caught(
      generateText({
        model: createOpenAICompatible({ name: "test", baseURL })("m"),
        prompt: "my private prompt",
        maxRetries,
      }),
    );

  it("lets the code outrank the SDK's guess that any 429 can be retried", async () => {
    const url = await serveJson(429, {
      error: { code: "insufficient_quota", message: "The wallet is empty." },
    });
    const problem = toProblem(await generate(url, 0));
    expect(problem).toMatchObject({
      kind: "out_of_credit",
      duration: "permanent",
      detail: "The wallet is empty.",
    });
    expect(JSON.stringify(problem)).not.toContain("private");
  });

  it("counts attempts, and stays unsure when an earlier one may have run", async () => {
    const statuses = [502, 429];
    const url = await serve((_request, response) =>
      response.writeHead(statuses.shift() ?? 429, { "retry-after-ms": "1" }).end("{}"),
    );
    expect(toProblem(await generate(url, 2))).toMatchObject({
      kind: "rate_limited",
      attempts: 3,
      outcome: "unknown",
    });
  });
});

describe("validators", () => {
  it.each([
    ["Zod 4", z.object({ seats: z.array(z.enum(["aisle", "window"])) })],
    ["Zod 3", z3.object({ seats: z3.array(z3.enum(["aisle", "window"])) })],
  ])("reads the issues of %s", async (_name, schema) => {
    const input = { seats: ["roof"] };
    const expected = {
      kind: "invalid_input",
      errors: [{ pointer: "/seats/0", allowed: ["aisle", "window"] }],
    };
    expect(toProblem(schema.safeParse(input).error)).toMatchObject(expected);
    expect(findProblem(schema.safeParse(input))).toMatchObject(expected);
    expect(pointersOf(toProblem(await schema["~standard"].validate(input)))).toEqual(["/seats/0"]);
  });

  const receipt = z.object({ id: z.string() });
  const result = receipt.safeParse({ id: 7 });
  const { issues, message } = result.error as z.ZodError;
  const yup = { name: "ValidationError", path: "id", type: "required", errors: ["id is a required field"] };
  const ajv = { validation: true, errors: [{ instancePath: "/id", message: "must be string" }] };

  it.each(
    Object.entries({
      thrown: result.error,
      returned: result,
      wrapped: new Error("Could not pay", { cause: result.error }),
      "as Standard Schema's result": { issues },
      "as a tool's text": { isError: true, content: [{ type: "text", text: message }] },
      "from Yup": Object.assign(new Error("id is a required field"), yup),
      "from Ajv": Object.assign(new Error("validation failed"), ajv),
    }),
  )("does not take a bare report for a refusal: %s", (_name, failure) => {
    expect(toProblem(failure)).toMatchObject({ kind: "invalid_input", outcome: "unknown" });
    expect(toProblem(failure, { effect: "read" }).outcome).toBe("not_started");
  });

  it.each([
    { status: 422, error: result.error },
    Object.assign(new Error(message), { code: "BAD_REQUEST" }),
    { error: "The order is not valid.", issues },
  ])("takes it for one when something blames the input: %#", (failure) => {
    expect(toProblem(failure)).toMatchObject({ outcome: "not_started", errors: [{ pointer: "/id" }] });
  });
});

describe("other clients, by shape", () => {
  const error = (message: string, members: object) => Object.assign(new Error(message), members);
  const refused = error("connect ECONNREFUSED 10.1.1.1:443", { code: "ECONNREFUSED" });
  const gone = { message: "That draft was deleted." };

  it.each([
    [
      "got",
      error("Response code 410", { response: { statusCode: 410, headers: {}, body: JSON.stringify(gone) } }),
    ],
    [
      "ofetch",
      error('[POST] "https://a.test/?key=abc": 410', {
        response: new Response(null, { status: 410 }),
        data: gone,
      }),
    ],
    [
      "Octokit",
      error("Gone - https://docs.test", { status: 410, response: { status: 410, headers: {}, data: gone } }),
    ],
    [
      "Anthropic",
      error("410 Gone", { status: 410, headers: new Headers(), error: { type: "error", error: gone } }),
    ],
    ["Stripe", error("[req_1] Gone", { type: "StripeInvalidRequestError", statusCode: 410, raw: gone })],
    ["tRPC", error(gone.message, { shape: { ...gone, code: -32004, data: { httpStatus: 410 } } })],
    ["AWS", error(gone.message, { name: "GoneException", $metadata: { httpStatusCode: 410 } })],
    [
      "graphql-request",
      error('Gone: {"request":{}}', { response: { status: 410, headers: new Headers(), errors: [gone] } }),
    ],
    [
      "ofetch's response",
      error("410", { response: Object.assign(new Response(null, { status: 410 }), { _data: gone }) }),
    ],
    [
      "Apollo 4",
      error("410", { response: new Response(null, { status: 410 }), bodyText: JSON.stringify(gone) }),
    ],
    ["RTK Query", { status: 410, error: gone }],
    ["a wrapper", new Error("Could not publish", { cause: error("410", { status: 410, error: gone }) })],
  ])("%s", (_name, failure) => {
    expect(toProblem(failure)).toMatchObject({ kind: "not_found", status: 410, detail: gone.message });
  });

  it("reads the AWS SDK's error name as its code", () => {
    const failure = error("Rate exceeded", {
      name: "ThrottlingException",
      $metadata: { httpStatusCode: 400, requestId: "r-5" },
    });
    expect(toProblem(failure)).toMatchObject({ kind: "rate_limited", reference: "r-5" });
  });

  it.each([
    ["Octokit, which invents a 500", error(refused.message, { status: 500, cause: refused })],
    ["a client that keeps it in `detail`", error("No connection.", { detail: refused })],
    ["Promise.any", new AggregateError([refused, refused])],
  ])("finds the refused connection of %s", (_name, failure) => {
    expect(toProblem(failure)).toMatchObject({ kind: "network", outcome: "not_started" });
  });

  it.each([
    ["P2002", "conflict"],
    ["P2024", "busy"],
    ["P2025", "not_found"],
    ["P2034", "busy"],
  ])("reads Prisma's %s as %s, without its words", (code, kind) => {
    const problem = toProblem(
      error("Failed on table staff", { name: "PrismaClientKnownRequestError", code }),
    );
    expect([problem.kind, problem.outcome, problem.detail]).toEqual([kind, "not_started", undefined]);
  });

  it("reads urql's error when it is thrown without the data", () => {
    const graphQLErrors = [{ message: gone.message, path: ["b"], extensions: { code: "NOT_FOUND" } }];
    expect(toProblem(error("[GraphQL]", { graphQLErrors, response: new Response() }))).toMatchObject({
      kind: "not_found",
      outcome: "unknown",
    });
  });

  it("is unsure of an aggregate if it is unsure of any part", () => {
    expect(toProblem(new AggregateError([refused, new TypeError("Failed to fetch")])).outcome).toBe(
      "unknown",
    );
  });
});
