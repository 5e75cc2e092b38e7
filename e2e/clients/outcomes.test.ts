import { InvokeCommand } from "@aws-sdk/client-lambda";
import { createTRPCUntypedClient, httpLink } from "@trpc/client";
import { request as gaxios } from "gaxios";
import got from "got";
import openapiFetch from "openapi-fetch";
import { findProblem, nextActions } from "problem-ui/core";
import { describe, expect, it } from "vitest";
import { anthropic, gemini, lambda, octokit, slack, stripe, supabase } from "./clients.ts";
import { answer, closedUrl, FAKE_KEY, hang, play, read, redirect, reset } from "./script.ts";

const message = "That will not do.";
const refuse = (status: number) =>
  answer(status, { message, error: { message } }, { "retry-after": "0", "x-amzn-errortype": "Refusal" });
const invoke = new InvokeCommand({ FunctionName: "pay" });

/** Writes, by clients that are set to retry once. Stripe is set not to, and still does. */
const retrying = {
  Stripe: (url) => stripe(url).customers.create({}),
  Anthropic: (url) => anthropic(url).messages.create({ model: "m", max_tokens: 1, messages: [] }),
  AWS: (url) => lambda(url).send(invoke),
  Octokit: (url) => octokit(url, 1).request("POST /pay"),
  got: (url) => got.post(url, { retry: { limit: 1, methods: ["POST"], backoffLimit: 1, noise: 1 } }),
  gaxios: (url) => gaxios({ url, method: "PUT", retryConfig: { retry: 1, retryDelay: 1 } }),
  Slack: (url) => slack(url).chat.postMessage({ channel: "c", text: "Paid" }),
};

/** Writes that make one request, and are known to. */
const single = {
  AWS: (url) => lambda(url, 1).send(invoke),
  Octokit: (url) => octokit(url).request("POST /pay"),
  got: (url) => got.post(url),
  gaxios: (url) => gaxios({ url, method: "POST" }),
  "openapi-fetch": (url) => openapiFetch({ baseUrl: url }).POST("/pay"),
  "Supabase's functions": (url) => supabase(url).functions.invoke("pay"),
};

describe.each(Object.entries(retrying))("%s, which retries by itself", (_name, write) => {
  it("offers no retry after an attempt that was read and reset", async () => {
    const server = await play(reset, refuse(429));
    const problem = await read(write(server.url));
    expect(server.requests).toBe(2);
    expect(problem).toMatchObject({ kind: "rate_limited", outcome: "unknown" });
    expect(nextActions(problem)[0].kind).toBe("check_status");
  });

  it("does not take a refused connection for the only attempt", async () => {
    expect(await read(write(await closedUrl()))).toMatchObject({ kind: "network", outcome: "unknown" });
  });
});

it.each(["Stripe", "Anthropic", "AWS", "Octokit", "got", "gaxios"])(
  "knows a lasting refusal of the first attempt of %s",
  async (name) => {
    const problem = await read(retrying[name]((await play(refuse(422))).url));
    expect(problem).toMatchObject({ kind: "invalid_input", outcome: "not_started", detail: message });
    expect(JSON.stringify(problem)).not.toContain(FAKE_KEY);
  },
);

describe.each(Object.entries(single))("%s, with one attempt", (_name, write) => {
  it("may retry a refusal, and finds its body", async () => {
    const problem = await read(write((await play(refuse(429))).url));
    expect(problem).toMatchObject({ kind: "rate_limited", outcome: "not_started", detail: message });
    expect(nextActions(problem)[0].kind).toBe("retry");
  });

  it("tells a refused connection from a reset one", async () => {
    const problems = [await read(write(await closedUrl())), await read(write((await play(reset)).url))];
    expect(problems).toMatchObject([
      { kind: "network", outcome: "not_started" },
      { kind: "network", outcome: "unknown" },
    ]);
  });
});

it.each(["Octokit", "got", "gaxios", "openapi-fetch", "Supabase's functions"])(
  "is unsure of a write of %s when the page that it redirects to fails",
  async (name) => {
    const server = await play(redirect, refuse(401));
    expect(await read(single[name](server.url))).toMatchObject({
      kind: "unauthenticated",
      outcome: "unknown",
    });
    expect(server.requests).toBe(2);
  },
);

it.each(["Octokit", "got", "gaxios"])(
  "is unsure of a write of %s when the host that it redirects to refuses the connection",
  async (name) => {
    const server = await play(answer(307, {}, { location: await closedUrl() }));
    expect(await read(single[name](server.url))).toMatchObject({ kind: "network", outcome: "unknown" });
  },
);

const trpc = (url, signal?: AbortSignal) =>
  createTRPCUntypedClient({ links: [httpLink({ url })] }).mutation("pay", {}, { signal });

it("finds the redirect before a refusal of tRPC", async () => {
  const refusal = answer(404, { error: { message, code: -32004, data: { httpStatus: 404 } } });
  const problems = [
    await read(trpc((await play(redirect, refusal)).url)),
    await read(trpc((await play(refusal)).url)),
  ];
  expect(problems).toMatchObject([{ outcome: "unknown" }, { outcome: "not_started" }]);
});

it.each(["Stripe", "Anthropic"])("reads a 401 of %s as the operator's key", async (name) => {
  expect((await read(retrying[name]((await play(refuse(401))).url)))?.kind).toBe("bad_credentials");
});

const timedOut = { kind: "timeout", outcome: "unknown" };

it("does not take the timeout of gaxios for a Stop", async () => {
  const { url } = await play(hang);
  expect(await gaxios({ url, method: "POST", timeout: 50 }).catch(findProblem)).toMatchObject(timedOut);
});

const generate = (url, timeout: number, abortSignal?: AbortSignal) =>
  gemini(url, timeout).models.generateContent({ model: "m", contents: "Hi", config: { abortSignal } });

describe.each([
  { name: "tRPC", timeOut: (url) => trpc(url, AbortSignal.timeout(50)), call: trpc },
  {
    name: "Gemini",
    timeOut: (url) => generate(url, 50),
    call: (url, signal) => generate(url, 20_000, signal),
  },
])("$name, which does not say who aborted", ({ timeOut, call }) => {
  async function stop(controller = new AbortController()) {
    return call((await play(() => controller.abort())).url, controller.signal);
  }

  it("blames neither the person nor the connection", async () => {
    const problem = await timeOut((await play(hang)).url).catch(findProblem);
    expect(problem).toMatchObject({ kind: "unexpected", code: "client_aborted", outcome: "unknown" });
    expect(await stop().catch(findProblem)).toEqual(problem);
  });

  it("is told apart by the person's signal", async () => {
    const controller = new AbortController();
    const { signal } = controller;
    expect(await read(timeOut((await play(hang)).url), { signal })).toMatchObject(timedOut);
    expect(await read(stop(controller), { signal })).toMatchObject({ code: "client_stopped" });
  });
});
