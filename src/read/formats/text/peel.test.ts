import { describe, expect, it } from "vitest";
import { read } from "../../testing/replies.js";
import { toProblem } from "../../toProblem.js";

const detail = "The shelf is empty.";
const url = "https://shop.test/shelf?key=fake";

describe("a wrapper", () => {
  it.each([
    [`Error code: 404 - ${detail}`, "not_found"],
    [
      `Client error '404 Not Found' for url '${url}'\nFor more information check: https://docs.test\n${detail}`,
      "not_found",
    ],
    [`404 Client Error: Not Found for url: ${url}\n${detail}`, "not_found"],
    [`404, message='Not Found', url='${url}' ${detail}`, "not_found"],
    [`An error occurred (NoSuchKey) when calling the GetObject operation: ${detail}`, "not_found"],
    [`An error occurred (404) when calling the HeadObject operation: ${detail}`, "not_found"],
    [`Failed after 2 attempts with non-retryable error: '${detail}'`, "unexpected"],
    [`[GoogleGenerativeAI Error]: Error fetching from ${url}: [404 Not Found] ${detail}`, "not_found"],
    [
      `(404)\nReason: Not Found\nHTTP response headers: HTTPHeaderDict({'Server': 'shop'})\nHTTP response body: {"message":"${detail}"}`,
      "not_found",
    ],
    [`headers: {'server': 'shop'}, status_code: 404, body: {'message': '${detail}'}`, "not_found"],
    [
      `JiraError HTTP 404 url: ${url}\n\tresponse headers = {'Server': 'shop'}\n\tresponse text = {"errorMessages":["${detail}"]}`,
      "not_found",
    ],
    [`(ShelfNotFound) ${detail}\nCode: ShelfNotFound\nMessage: ${detail}`, "not_found"],
    [
      `The request to the Slack API failed. (url: ${url})\nThe server responded with: {'error': '${detail}'}`,
      "unexpected",
    ],
    [`Request req_4: ${detail}`, "unexpected"],
    [`failed to restock: POST ${url}: 404 ${detail}`, "not_found"],
    [`APIError: [404]: "${detail}"`, "not_found"],
    [`Unexpected Response: 404 (Not Found)\nRaw content:\nb'{"status":{"error":"${detail}"}}'`, "not_found"],
    [`MCP error -32601: ${detail}`, "malformed_call"],
    [`5 NOT_FOUND: ${detail}`, "not_found"],
    [`rpc error: code = NotFound desc = ${detail}`, "not_found"],
    [`Error executing tool restock: ${detail}`, "unexpected"],
    [`Error invoking tool 'restock' with kwargs {'note': 'private'} with error:\n ${detail}`, "unexpected"],
    [`An error occurred while running the tool. Please try again. Error: ${detail}`, "unexpected"],
    [`API error (404): ${detail}`, "not_found"],
    [`API Error: 404 no stock: {"message":"${detail}"}`, "not_found"],
    [`404 ${detail}`, "not_found"],
    [`Restock failed: 404 {"message":"${detail}"}`, "not_found"],
    [`litellm.NotFoundError: Vertex Exception - ${detail}`, "not_found"],
    [`google.api_core.exceptions.NotFound: ${detail}`, "not_found"],
    [`shop.errors.Empty: httpx.ReadTimeout: ${detail}`, "timeout"],
    [`Could not restock: Uncaught Error: ${detail}`, "unexpected"],
  ])("is taken off %j", (text, kind) => {
    const { errors, ...problem } = toProblem(new Error(text));
    expect([problem.kind, problem.detail, errors]).toEqual([kind, detail, undefined]);
  });

  it.each([
    "(404) 555 0100 is taken",
    "Room: 404 is closed",
    "Price: 450 EUR is too high",
    "Payment error: the card has expired",
  ])("is not seen in %j", (text) => {
    expect(toProblem(text)).toMatchObject({ kind: "unexpected", detail: text });
  });

  it("gives Stripe's reference", () => {
    expect(toProblem(`Request req_4: ${detail}`).reference).toBe("req_4");
  });

  it("proves no refusal after a label that tells of a retry", () => {
    expect(toProblem("Retry failed: HTTP 429 Too Many Requests").outcome).toBe("unknown");
  });

  it("is also taken off a message inside a body", async () => {
    const message = `gateway.BadRequestError: Error code: 400 - {'error': {'code': 'content_filter', 'message': '${detail}'}}`;
    expect(await read(400, { error: { message } })).toMatchObject({ kind: "restricted", detail });
  });
});

describe("a class's name", () => {
  it("gives a kind, but is never shown and proves no refusal", () => {
    const problem = toProblem(`gateway.RateLimitError: ${detail}`);
    expect([problem.kind, problem.outcome, problem.code]).toEqual(["rate_limited", "unknown", undefined]);
  });

  it("outranks a status only when it says more", () => {
    expect(toProblem(`400 gateway.BadRequestError: gateway.ContextWindowExceededError: No.`).kind).toBe(
      "too_large",
    );
    expect(toProblem(`gateway.APIConnectionError: 404 ${detail}`).kind).toBe("not_found");
  });
});

describe("a traceback", () => {
  const trace = (raised: string) =>
    `Traceback (most recent call last):\n  File "/srv/shop.py", line 4, in restock\n    try:\n${raised}\n`;

  it("gives its last error, and nothing of its frames", () => {
    const text = `${trace("KeyError: 'shelf'")}\nDuring handling of the above exception:\n\n${trace(`ValueError: ${detail}`)}`;
    expect(toProblem(text).detail).toBe(detail);
  });

  it("may have a terminal's colours and Windows line ends", () => {
    const text = trace(`\u001b[1;35mValueError\u001b[0m: ${detail}`).replaceAll("\n", "\r\n");
    expect(toProblem(text).detail).toBe(detail);
  });

  it.each(["KeyError: 'shelf'", "asyncpg.exceptions.InvalidPasswordError: no entry for shop"])(
    "gives nothing of %s",
    (raised) => {
      expect(toProblem(trace(raised))).toEqual(toProblem(undefined));
    },
  );
});

describe("a write's outcome", () => {
  it.each([
    ["HTTP 429: Wait.", "not_started"],
    ["Restock failed: HTTP 429", "not_started"],
    ["Restock failed with status 429: wait", "not_started"],
    ["Error code: 400 - No.", "not_started"],
    [
      "An error occurred (Throttling) when calling the Put operation (reached max retries: 0): Wait.",
      "not_started",
    ],
    [
      "An error occurred (Throttling) when calling the Put operation (reached max retries: 2): Wait.",
      "unknown",
    ],
    ["Error code: 429 - Wait.", "unknown"],
    ["Failed after 3 attempts. Last error: HTTP 409", "unknown"],
    ["Row 4 failed: HTTP 429", "unknown"],
    ["The order is placed. Failed: HTTP 429", "unknown"],
    ["Mail failed after checkout: HTTP 429", "unknown"],
    ['Restock failed with status 429. Details: {"message":"Wait."}', "not_started"],
    ["Saved 3 rows, then got status 429 from the shop", "unknown"],
  ])("after %j is %s", (text, outcome) => {
    expect(toProblem(text).outcome).toBe(outcome);
  });

  it("is unknown when other work is told of first, which is then kept", () => {
    expect(toProblem(`Made order 17, but could not ship it: 404 {"message":"${detail}"}`)).toMatchObject({
      outcome: "unknown",
      detail: `Made order 17, but could not ship it: ${detail}`,
    });
  });
});

describe("under strict", () => {
  const strictly = (text: string) => toProblem(new Error(text), { strict: true });

  it("keeps an API's words", () => {
    expect(strictly(`Error code: 404 - {'message': '${detail}'}`).detail).toBe(detail);
  });

  it.each([
    ["Vault otter failed: HTTP 404", "not_found"],
    ["Vault otter gave status 404 today", "not_found"],
    ["Insufficient balance in vault otter", "out_of_credit"],
    ["vault.NotFoundError: otter", "not_found"],
  ])("reads %j, but withholds the thrower's own words", (text, kind) => {
    expect(strictly(text).kind).toBe(kind);
    expect(JSON.stringify([strictly(text), toProblem(text, { strict: true })])).not.toContain("otter");
  });
});
