import { createMCPClient } from "@ai-sdk/mcp";
import * as clientV2 from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as TransportV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { McpServer as ServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { UrlElicitationRequiredError } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, inputRequired, McpServer as ServerV2 } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { findProblem, toProblem } from "../../core.js";
import { listen } from "../../testing/listen.js";
import { startChat } from "../../testing/startChat.js";
import { guardMcpTool, stepsOf, trustMcpHints } from "../index.js";

const info = { name: "test", version: "1.0.0" };
const schemas = { inputSchema: z.object({ seat: z.string() }), outputSchema: z.object({ id: z.string() }) };

const SERVERS = {
  v1: (register) =>
    listen(async (request) => {
      const transport = new WebStandardStreamableHTTPServerTransport();
      await register(new ServerV1(info)).connect(transport);
      return transport.handleRequest(request);
    }),
  v2: (register) => listen(createMcpHandler(() => register(new ServerV2(info))).fetch),
};
const CLIENTS = {
  v1: [ClientV1, TransportV1],
  v2: [clientV2.Client, clientV2.StreamableHTTPClientTransport],
};

function serve(version, handler, options, annotations) {
  return SERVERS[version]((server) => {
    server.registerTool(
      "book",
      { ...schemas, annotations },
      guardMcpTool(handler, { onError() {}, ...options }),
    );
    return server;
  });
}

async function connect(version, url) {
  const [Client, Transport] = CLIENTS[version];
  const client = new Client(info);
  await client.connect(new Transport(new URL(url)));
  onTestFinished(() => client.close());
  // From here on the client checks results against the output schema.
  await client.listTools();
  return (name = "book") => client.callTool({ name, arguments: { seat: "4A" } });
}

async function failsAtStepTwo(_, context) {
  const step = stepsOf(context);
  await step("Hold seat", () => "hold_1");
  await step("Charge card", () => new Response(null, { status: 429, headers: { "Retry-After": "30" } }));
}

describe.each([
  ["v1", "v1"],
  ["v1", "v2"],
  ["v2", "v1"],
  ["v2", "v2"],
])("a %s server and a %s client", (server, client) => {
  test("a failure keeps its completed steps, past an output schema", async () => {
    const book = await connect(client, await serve(server, failsAtStepTwo, { effect: "write" }));
    const result = await book();
    expect(result.isError).toBe(true);
    expect(findProblem(result)).toMatchObject({
      kind: "rate_limited",
      outcome: "partial",
      retryAt: expect.any(String),
      steps: [{ id: "hold_1" }, { status: "failed" }],
    });
  });

  test("a success is untouched", async () => {
    const handler = ({ seat }) => ({ content: [], structuredContent: { id: seat } });
    const book = await connect(client, await serve(server, handler));
    expect(await book()).toMatchObject({ structuredContent: { id: "4A" } });
  });

  test("an exception goes only to the log", async () => {
    const onError = vi.fn();
    const error = new Error("The vault phrase is otter-lantern");
    const book = await connect(client, await serve(server, () => Promise.reject(error), { onError }));
    const result = await book();
    expect(JSON.stringify(result)).not.toContain("otter");
    expect(onError).toHaveBeenCalledExactlyOnceWith(
      error,
      expect.objectContaining({ reference: findProblem(result).reference }),
    );
  });

  test("an unknown tool stays a protocol error", async () => {
    const book = await connect(client, await serve(server, vi.fn()));
    const problem = await book("fax").then(findProblem, toProblem);
    expect(problem).toMatchObject({ kind: "malformed_call", outcome: "not_started" });
  });
});

describe("a request for the person's input", () => {
  const ask = () => {
    throw new UrlElicitationRequiredError([
      { mode: "url", elicitationId: "e1", url: "https://example.com/link", message: "Link it." },
    ]);
  };

  test("is left to the protocol", async () => {
    const book = await connect("v1", await serve("v1", ask, { effect: "write" }));
    await expect(book()).rejects.toMatchObject({ code: -32042 });
    const asked = inputRequired({ requestState: "state" });
    expect(await guardMcpTool(() => asked)({})).toBe(asked);
  });

  test("becomes a failure once work is done, since the client would call again", async () => {
    const handler = (_, context) => stepsOf(context)("Hold seat", () => "hold_1").then(ask);
    const book = await connect("v1", await serve("v1", handler, { effect: "write" }));
    expect(findProblem(await book())).toMatchObject({ outcome: "partial", steps: [{ id: "hold_1" }] });
  });
});

describe("through @ai-sdk/mcp and the guard", () => {
  async function chatWith(url, effectsOf) {
    const client = await createMCPClient({ transport: { type: "http", url } });
    onTestFinished(() => client.close());
    const session = await startChat({
      tools: await client.tools(),
      effects: effectsOf(await client.listTools()),
    });
    await session.say("Book it", [["book", { seat: "4A" }]]);
    return session.prompt().at(-1).content[0].output;
  }

  test.each(["v1", "v2"])("the model gets a %s server's structure", async (version) => {
    const output = await chatWith(await serve(version, failsAtStepTwo, { effect: "write" }), () => ({
      book: "write",
    }));
    expect(output).toMatchObject({
      type: "error-json",
      value: { outcome: "partial", completed: { ids: ["hold_1"] } },
    });
  });

  test.each([
    ["ignored by default", () => ({}), "not_stated"],
    ["used when the host trusts the server", trustMcpHints, "not_started"],
  ])("a read-only hint is %s", async (_, effectsOf, outcome) => {
    const url = await serve(
      "v2",
      () => new Response(null, { status: 404 }),
      { effect: "read" },
      { readOnlyHint: true },
    );
    expect((await chatWith(url, effectsOf)).value.outcome).toBe(outcome);
  });
});
