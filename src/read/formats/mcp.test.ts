import { Client as ClientV2, StreamableHTTPClientTransport as HttpV2 } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { InMemoryTransport as InMemoryV2, McpServer as McpServerV2 } from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { findProblem } from "../findProblem.js";
import { caught, pointersOf } from "../testing/replies.js";
import { serveJson } from "../testing/serve.js";
import { toProblem } from "../toProblem.js";

const info = { name: "test", version: "1" };
const booking = z.object({ room: z.object({ floor: z.number() }), guest: z.email() });
const say = (text: string) => ({ content: [{ type: "text" as const, text }] });

const revisions = [
  {
    name: "MCP SDK 1",
    async connect(run: () => unknown) {
      const [server, client] = [new McpServer(info), new Client(info)];
      server.registerTool("book", { inputSchema: booking }, run as never);
      const [near, far] = InMemoryTransport.createLinkedPair();
      await Promise.all([server.connect(far), client.connect(near)]);
      onTestFinished(() => client.close());
      return (name: string, input: object, options?: object) =>
        client.callTool({ name, arguments: { ...input } }, undefined, options);
    },
    overHttp: (url: URL) => new Client(info).connect(new StreamableHTTPClientTransport(url)),
  },
  {
    name: "MCP SDK 2",
    async connect(run: () => unknown) {
      const [server, client] = [new McpServerV2(info), new ClientV2(info)];
      server.registerTool("book", { inputSchema: booking }, run as never);
      const [near, far] = InMemoryV2.createLinkedPair();
      await Promise.all([server.connect(far), client.connect(near)]);
      onTestFinished(() => client.close());
      return (name: string, input: object, options?: object) =>
        client.callTool({ name, arguments: { ...input } }, options);
    },
    overHttp: (url: URL) => new ClientV2(info).connect(new HttpV2(url)),
  },
];

const problemOf = (call: Promise<unknown>) =>
  call.then(
    (result) => findProblem(result),
    (error) => findProblem(error),
  );

describe.each(revisions)("$name", ({ connect, overHttp }) => {
  const valid = { room: { floor: 2 }, guest: "kim@example.test" };

  it("goes by isError, not by the words of a result", async () => {
    const call = await connect(() => say("Booked, though the last try gave Error: 503."));
    expect(await problemOf(call("book", valid))).toBeUndefined();
  });

  it("keeps a tool's own words, and cannot tell what it did", async () => {
    const call = await connect(() => Promise.reject(new Error("That floor is being painted.")));
    expect(await problemOf(call("book", valid))).toMatchObject({
      detail: "That floor is being painted.",
      outcome: "unknown",
    });
  });

  it("names the fields of invalid input", async () => {
    const call = await connect(() => say("Booked."));
    const problem = await problemOf(call("book", { room: { floor: "two" }, guest: "kim" }));
    expect(problem).toMatchObject({ kind: "invalid_input", outcome: "not_started" });
    expect(pointersOf(problem)).toEqual(["/room/floor", "/guest"]);
  });

  it("reads an unknown tool as a malformed call", async () => {
    const call = await connect(() => say("Booked."));
    expect(await problemOf(call("cancel", {}))).toMatchObject({
      kind: "malformed_call",
      outcome: "not_started",
    });
  });

  it("tells a timeout from an abort", async () => {
    const call = await connect(() => new Promise(() => {}));
    expect(await problemOf(call("book", valid, { timeout: 20 }))).toMatchObject({
      kind: "timeout",
      outcome: "unknown",
    });
    const controller = new AbortController();
    const stopped = problemOf(call("book", valid, { signal: controller.signal }));
    setTimeout(() => controller.abort(), 5);
    expect(await stopped).toBeUndefined();
  });

  it("reads the HTTP refusal inside a transport error", async () => {
    const url = await serveJson(429, { error: { message: "One session at a time." } });
    expect(toProblem(await caught(overHttp(new URL(url))))).toMatchObject({
      kind: "rate_limited",
      detail: "One session at a time.",
    });
  });
});

describe("MCP results", () => {
  it("reads structured content beside the text", () => {
    expect(
      findProblem({ ...say("The diary is syncing."), isError: true, structuredContent: { status: 423 } }),
    ).toMatchObject({ kind: "busy", detail: "The diary is syncing." });
    expect(findProblem({ isError: true, structuredContent: { title: "Sold out" } })?.detail).toBe("Sold out");
  });

  it("offers the page of a URL elicitation, in both revisions", () => {
    const params = { mode: "url", url: "https://bank.test/consent", message: "Approve this at your bank." };
    const expected = {
      kind: "prerequisite",
      detail: params.message,
      actions: [{ kind: "do_prerequisite", href: params.url }],
    };
    expect(findProblem({ resultType: "input_required", inputRequests: { a: { params } } })).toMatchObject(
      expected,
    );
    expect(
      findProblem({ jsonrpc: "2.0", id: 1, error: { code: -32042, data: { elicitations: [params] } } }),
    ).toMatchObject(expected);
  });

  it("turns a form with one list into choices", () => {
    const requestedSchema = { properties: { size: { oneOf: [{ const: "s", title: "Small" }] } } };
    expect(
      findProblem({ resultType: "input_required", inputRequests: { a: { params: { requestedSchema } } } }),
    ).toMatchObject({ kind: "needs_decision", choices: [{ value: "s", label: "Small" }] });
  });
});
