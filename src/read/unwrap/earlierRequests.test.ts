import { once } from "node:events";
import { createServer } from "node:http";
import axios from "axios";
import ky from "ky";
import { describe, expect, it } from "vitest";
import { readFailure } from "../readFailure.js";
import { caught } from "../testing/replies.js";
import { closedUrl, serve } from "../testing/serve.js";
import { toProblem } from "../toProblem.js";

const error = (members: object) => Object.assign(new Error("No."), members);
const refusal = (status: number, members: object) => error({ response: { status, headers: {} }, ...members });

describe("a redirect", () => {
  const redirectTo = (location: string, body = {}) =>
    serve((request, response) =>
      request.method === "POST"
        ? response.writeHead(303, { location }).end()
        : response.writeHead(401).end(JSON.stringify(body)),
    );

  it.each(
    Object.entries({
      fetch: (url: string) => fetch(url, { method: "POST" }),
      axios: (url: string) => caught(axios.post(url, {}, { proxy: false })),
      ky: (url: string) => caught(ky.post(url)),
    }),
  )("leaves a write of %s unknown, whatever the page after it says", async (_name, post) => {
    const url = await redirectTo("/receipt", toProblem({ status: 401 }));
    expect(await readFailure(await post(url))).toMatchObject({ kind: "unauthenticated", outcome: "unknown" });
  });

  it("does so when the next host refuses the connection", async () => {
    const failure = await caught(axios.post(await redirectTo(await closedUrl()), {}, { proxy: false }));
    expect(toProblem(failure)).toMatchObject({ kind: "network", outcome: "unknown" });
  });

  it("is found by the port that refused, where the client keeps only the first URL", async () => {
    const post = (url: string) => caught(axios.post(url, {}, { adapter: "fetch" }));
    const closed = await closedUrl();
    const failures = [await post(await redirectTo(closed)), await post(closed)];
    expect(failures.map((failure) => toProblem(failure).outcome)).toEqual(["unknown", "not_started"]);
  });

  it.each([
    ["https://shop.test/pay", { code: "ENOTFOUND", hostname: "shop.test" }, "not_started"],
    ["https://shop.test/pay", { code: "ENOTFOUND", hostname: "receipts.test" }, "unknown"],
    ["https://shop.test/pay", { code: "ECONNREFUSED", address: "192.0.2.1", port: 443 }, "not_started"],
    ["http://shop.test/pay", { code: "ECONNREFUSED", errors: [{ address: "::1", port: 443 }] }, "unknown"],
    ["https://192.0.2.9/pay", { code: "ECONNREFUSED", address: "192.0.2.1", port: 443 }, "unknown"],
    ["http://[::1]:81/pay", { code: "ECONNREFUSED", address: "::1", port: 81 }, "not_started"],
    ["https://shop.test/pay", { code: "ERR_TLS_CERT_ALTNAME_INVALID", host: "receipts.test" }, "unknown"],
  ])("is judged from %s and %j to be %s", (url, fault, outcome) => {
    for (const asked of [
      { request: { url } },
      { config: { url: new URL(url) } },
      { request: url },
      { url },
    ]) {
      expect(toProblem(error({ ...asked, cause: error(fault) })).outcome).toBe(outcome);
    }
  });

  it.each([
    ["https://shop.test/api/pay/?v=2", "not_started"],
    ["https://shop.test/api/receipt", "unknown"],
  ])("is told from a base URL when the answer came from %s", (url, outcome) => {
    const failures = [
      refusal(404, { config: { url: "pay" }, request: { responseURL: url } }),
      error({ request: { url: "https://shop.test/api/pay" }, response: { status: 404, headers: {}, url } }),
    ];
    expect(failures.map((failure) => toProblem(failure).outcome)).toEqual([outcome, outcome]);
  });

  it("does not make a read of got's write", () => {
    const redirectUrls = ["https://shop.test/receipt"];
    const problem = toProblem(
      error({ code: "ECONNREFUSED", options: { method: "GET" }, request: { redirectUrls } }),
    );
    expect([problem.outcome, problem.readOnly]).toEqual(["unknown", undefined]);
  });
});

describe("a client that counts its retries", () => {
  it.each<[string, (retries: number) => object]>([
    ["AWS", (retries) => ({ $metadata: { attempts: retries + 1 } })],
    ["Slack", (retries) => ({ attemptNumber: retries + 1 })],
    ["got", (retryCount) => ({ request: { retryCount } })],
    ["Octokit", (retryCount) => ({ request: { request: { retryCount } } })],
    ["gaxios", (currentRetryAttempt) => ({ config: { retryConfig: { currentRetryAttempt } } })],
    ["axios-retry", (retryCount) => ({ config: { "axios-retry": { retryCount } } })],
  ])("leaves even a lasting refusal unknown after one: %s", (_name, count) => {
    expect([0, 1].map((retries) => toProblem(refusal(409, count(retries))).outcome)).toEqual([
      "not_started",
      "unknown",
    ]);
  });
});

describe("a client that does not", () => {
  it.each([
    ["Stripe", { type: "StripeRateLimitError" }],
    ["Slack", { code: "slack_webapi_http_error" }],
    ["ofetch", { options: { retry: 0 } }],
  ])("leaves only a passing refusal unknown: %s", (_name, marks) => {
    expect([422, 429].map((status) => toProblem(refusal(status, marks)).outcome)).toEqual([
      "not_started",
      "unknown",
    ]);
  });

  it("is known by ky's settings for the method", async () => {
    const url = await serve((_request, response) => response.writeHead(429, { "retry-after": "0" }).end());
    const failures = [await caught(ky.post(url)), await caught(ky.put(url))];
    expect(failures.map((failure) => toProblem(failure).outcome)).toEqual(["not_started", "unknown"]);
  });

  it("is known by its frames when ky rethrows a refused connection", async () => {
    let writes = 0;
    const server = createServer((request) => {
      writes++;
      server.close();
      request.socket.destroy();
    });
    const url = await closedUrl();
    await once(server.listen(Number(new URL(url).port), "127.0.0.1"), "listening");
    const failure = await caught(ky.put(url, { retry: { limit: 1, delay: () => 1 } }));
    expect([writes, failure]).toMatchObject([1, { cause: { code: "ECONNREFUSED" } }]);
    expect(toProblem(failure)).toMatchObject({ kind: "network", outcome: "unknown" });
  });

  it.each([
    ["at async pRetry (/srv/node_modules/p-retry/index.js:9:1)", "unknown"],
    ["at async #retry (/srv/bundle.js:9:1)", "unknown"],
    ["at async retry (/srv/retry/handlers.js:9:1)", "not_started"],
  ])("takes the frame %j to mean %s", (frame, outcome) => {
    const stack = `Error: No.\n    ${frame}`;
    expect(toProblem(error({ code: "ECONNREFUSED", stack })).outcome).toBe(outcome);
  });

  it("is seen through the host's own wrapper", () => {
    const cause = error({ type: "StripeConnectionError", detail: error({ code: "ECONNREFUSED" }) });
    expect(toProblem(new Error("Could not pay", { cause }))).toMatchObject({
      kind: "network",
      outcome: "unknown",
    });
  });
});
