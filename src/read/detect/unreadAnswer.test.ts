import { describe, expect, it, vi } from "vitest";
import { STOPPED } from "../../problem/kinds.js";
import { readProblem } from "../readProblem.js";
import { read } from "../testing/replies.js";
import { serve } from "../testing/serve.js";

const json = { "content-type": "application/json" };
const xml = { "content-type": "text/xml; charset=utf-8" };

describe("a body whose connection breaks", () => {
  async function send(method: string, status: number) {
    const url = await serve((_request, response) => {
      response.writeHead(status, json).write('{"ok":false,"err', () => response.destroy());
    });
    return readProblem(await fetch(url, { method }), { method });
  }

  it("leaves a write unknown, and shows none of the fragment", async () => {
    const problem = await send("POST", 200);
    expect(problem).toMatchObject({ kind: "network", outcome: "unknown", truncated: true });
    expect(problem).not.toHaveProperty("detail");
  });

  it("fails a read", async () => {
    expect(await send("GET", 200)).toMatchObject({ kind: "network", outcome: "not_started" });
  });

  it("takes nothing from a status that says what was done", async () => {
    expect([await send("POST", 201), await send("POST", 202)]).toEqual([undefined, undefined]);
  });

  it("is a Stop when the caller aborted it, which only a write reports", async () => {
    const url = await serve((_request, response) => response.writeHead(200, json).write("{"));
    async function stop(method: string) {
      const controller = new AbortController();
      const pending = readProblem(await fetch(url, { method, signal: controller.signal }), { method });
      controller.abort();
      return pending;
    }
    expect(await stop("POST")).toMatchObject({ code: STOPPED, outcome: "unknown" });
    expect(await stop("GET")).toBeUndefined();
  });
});

describe("a body that ends", () => {
  it.each([
    ['{"order":{"id":7}', json],
    ['{"message":"Your order is placed.","note":"Half a sent', json],
    [`[${'{"id":7},'.repeat(9000)}`, json],
    ["<Response><Status>Fai", xml],
  ])("too early is unknown: %#", async (body, headers) => {
    const problem = await read(200, body, headers);
    expect(problem).toMatchObject({ kind: "network", outcome: "unknown" });
    expect(problem).not.toHaveProperty("detail");
  });

  it.each([
    ["", json],
    ["OK", json],
    ["<b>Notice</b> sent", json],
    ["{ // don't edit\n}", json],
    ['{"id":7}\n{"id":8}\n', json],
    ['{"mean":NaN}', json],
    ["<feed><entry/></feed>\n", xml],
    ["{ is a brace", { "content-type": "text/plain" }],
  ])("as %j is a success", async (body, headers) => {
    expect(await read(200, body, headers)).toBeUndefined();
  });

  it("is a success where a range was asked for", async () => {
    expect(await read(206, '{"rows":[', json, { method: "GET" })).toBeUndefined();
  });
});

describe("a body that is not over after five seconds", () => {
  async function wait(method: string, start: string, { headers = {}, next = "" } = {}) {
    vi.useFakeTimers();
    const body = new ReadableStream({
      start(controller) {
        const send = (text: string) => text && controller.enqueue(new TextEncoder().encode(text));
        send(start);
        setInterval(send, 900, next);
      },
    });
    const pending = readProblem(new Response(body, { headers: { ...json, ...headers } }), { method });
    await vi.advanceTimersByTimeAsync(5000);
    vi.useRealTimers();
    return pending;
  }

  it("leaves a write unknown if it fell silent in the middle", async () => {
    const timedOut = { kind: "timeout", outcome: "unknown", truncated: true };
    expect(await wait("POST", '{"ok":')).toMatchObject(timedOut);
    expect(await wait("POST", "", { headers: { "content-length": "90" } })).toMatchObject(timedOut);
  });

  it("is left to the caller if it is a read, a stream, or still arriving", async () => {
    expect(await wait("GET", '{"ok":')).toBeUndefined();
    expect(await wait("POST", '{"step":1}\n{"step":2}\n')).toBeUndefined();
    expect(await wait("POST", '[{"text":"Hi"},')).toBeUndefined();
    expect(await wait("POST", '{"rows":[', { next: "1," })).toBeUndefined();
  });
});
