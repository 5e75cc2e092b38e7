import { APICallError, jsonSchema, tool, validateUIMessages } from "ai";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { readyToContinue } from "../../chat/ai-sdk/index.js";
import { KINDS } from "../../problem/kinds.js";
import { startChat } from "../../testing/startChat.js";
import { guardTools, isToolFailure, problemInstructions, stepsOf } from "../index.js";

const anyInput = z.looseObject({});
const toolOf = (execute, more) => tool({ inputSchema: anyInput, execute, ...more });
const refused = (status, body = {}) => Response.json(body, { status });
const call = (name, input = {}) => [name, input];
const lastResult = (session) =>
  session
    .prompt()
    .findLast(({ role }) => role === "tool")
    .content.at(-1).output;

describe("failures", () => {
  test("reach the page and the model as structure, in later turns too", async () => {
    const execute = () => refused(422, { errors: [{ pointer: "/qty", detail: "Too small." }] });
    const session = await startChat({ tools: { order: toolOf(execute) }, effects: { order: "write" } });
    await session.say("Order", [call("order")]);
    const first = lastResult(session);
    session.reload();
    await session.say("Hm");
    expect(first).toMatchObject({
      type: "error-json",
      value: { kind: "invalid_input", untrusted: { errors: [{ pointer: "/qty" }] } },
    });
    expect(lastResult(session)).toEqual(first);
    expect(isToolFailure(session.outputs()[0])).toBe(true);
    expect(session.toolParts()[0].toolMetadata.problem).toEqual({ effect: "write" });
  });

  test("an exception's text goes only to the log, under the card's reference", async () => {
    const error = new Error("The vault phrase is otter-lantern");
    const session = await startChat({ tools: { run: toolOf(() => Promise.reject(error)) } });
    await session.say("Run", [call("run")]);
    expect(JSON.stringify([session.chat.messages, session.prompt()])).not.toContain("otter");
    const { reference, outcome } = session.outputs()[0].problem;
    expect(outcome).toBe("unknown");
    expect(session.logged).toMatchObject([{ error, problem: { reference } }]);
  });

  test.each([
    ["a thrown object", toolOf(() => Promise.reject({ message: "otter-lantern", code: "XX000" }))],
    [
      "a settled promise",
      toolOf(() => Promise.allSettled([{ id: "a" }, Promise.reject(new Error("otter-lantern"))])),
    ],
    [
      "an input schema",
      toolOf(() => 1, { inputSchema: anyInput.refine(() => Promise.reject(new Error("otter-lantern"))) }),
    ],
  ])("nor does it escape through %s", async (_, run) => {
    const session = await startChat({ tools: { run }, effects: { run: "write" } });
    await session.say("Run", [call("run")]);
    expect(JSON.stringify([session.chat.messages, session.prompt()])).not.toContain("otter");
    expect(session.logged).toHaveLength(1);
  });

  test("a read that found nothing is sent again once the person has written", async () => {
    const execute = vi.fn(() => refused(404));
    const session = await startChat({ tools: { find: toolOf(execute) }, effects: { find: "read" } });
    await session.say("Find it", [call("find")], [call("find")]);
    await session.say("I have uploaded it now", [call("find")]);
    expect(execute).toHaveBeenCalledTimes(2);
  });

  test("a read is retried before the model hears of it", async () => {
    const execute = vi.fn().mockReturnValueOnce(refused(503)).mockReturnValue({ hits: 2 });
    const session = await startChat({ tools: { search: toolOf(execute) }, effects: { search: "read" } });
    await session.say("Search", [call("search")]);
    expect(lastResult(session)).toEqual({ type: "json", value: { hits: 2 } });
  });

  test("a partly successful read keeps what loaded, without its secrets", async () => {
    const results = [
      { url: "https://a.example/", status: 200, text: "Open until six" },
      { url: "https://b.example/", status: 403, error: "Denied for Bearer FAKEtokenFAKEtoken0001" },
    ];
    const session = await startChat({
      tools: { fetch: toolOf(() => ({ results })) },
      effects: { fetch: "read" },
    });
    await session.say("Fetch", [call("fetch")]);
    expect(lastResult(session).value).toMatchObject({
      problem: { kind: "forbidden" },
      result: { results: [results[0], {}] },
    });
    expect(JSON.stringify([session.chat.messages, session.prompt()])).not.toContain("FAKEtoken");
    expect(session.toolsWereOff()).toBe(false);
  });

  test("work that a response reported is never sent again", async () => {
    const steps = [{ status: "completed", id: "row_1" }, { status: "failed" }];
    const execute = vi.fn(() => refused(429, { type: "about:blank", steps }));
    const session = await startChat({ tools: { bulk: toolOf(execute) }, effects: { bulk: "write" } });
    await session.say("Import", [call("bulk", { rows: [1, 2] })], [call("bulk", { rows: [1, 3] })]);
    await session.choose({ action: "resume" }, [call("bulk", { rows: [1, 2] })]);
    expect(execute).toHaveBeenCalledOnce();
  });

  test("a call is allowed again once the model has done its prerequisite", async () => {
    let paid = false;
    const ship = vi.fn(() => (paid ? { id: "shp_1" } : refused(424)));
    const tools = { ship: toolOf(ship), pay: toolOf(() => (paid = true)) };
    const session = await startChat({ tools, effects: { ship: "write", pay: "write" } });
    await session.say("Ship", [call("ship")], [call("ship")], [call("pay")], [call("ship")]);
    expect(ship).toHaveBeenCalledTimes(2);
    expect(session.outputs().at(-1)).toEqual({ id: "shp_1" });
  });

  test.each([
    ["rate_limit_exceeded", "rate_limited"],
    ["insufficient_quota", "out_of_credit"],
  ])("a provider's %s is stored with the message as %s", async (code, kind) => {
    const session = await startChat({ tools: {}, settings: { maxRetries: 0 } });
    const responseBody = JSON.stringify({ error: { code, message: "Not now." } });
    const error = new APICallError({
      message: "Not now.",
      url: "",
      requestBodyValues: {},
      statusCode: 429,
      responseBody,
    });
    await session.say("Hello", error);
    session.reload();
    expect(session.chat.messages.at(-1).parts.at(-1)).toMatchObject({ type: "data-problem", data: { kind } });
    expect(session.logged).toHaveLength(1);
  });
});

describe("the budget", () => {
  const searches = (count) => Array.from({ length: count }, (_, page) => [call("search", { page })]);

  test("after five failures calls are refused, with the tools still on, until the person's next message", async () => {
    const execute = vi.fn(() => refused(404));
    const session = await startChat({ tools: { search: toolOf(execute) }, effects: { search: "read" } });
    await session.say("Find it", ...searches(30));
    expect([execute.mock.calls.length, session.model.doStreamCalls.length, session.toolsWereOff()]).toEqual([
      5,
      7,
      false,
    ]);
    expect(session.chat.error).toBeUndefined();
    await session.say("Once more", [call("search", { page: 99 })]);
    expect(execute).toHaveBeenCalledTimes(6);
  });

  test("calls count too, even within one step", async () => {
    const execute = vi.fn(() => ({ hits: 0 }));
    const session = await startChat({
      tools: { search: toolOf(execute) },
      effects: { search: "read" },
      budget: { calls: 3 },
    });
    await session.say("Find it", searches(8).flat());
    expect(execute).toHaveBeenCalledTimes(3);
    expect(session.outputs().at(-1).problem).toMatchObject({ code: "budget_spent", outcome: "not_started" });
  });

  test("calls to a tool that does not exist count as failures", async () => {
    const session = await startChat({ tools: { other: toolOf(() => 1) } });
    await session.say("Find it", ...searches(30));
    expect(session.model.doStreamCalls).toHaveLength(7);
  });
});

describe("what a tool keeps", () => {
  test("its progress, but not a failure that it yields", async () => {
    const seen = new Set();
    async function* execute(_, options) {
      yield { progress: await stepsOf(options)("Upload", () => "doc_1") };
      await new Promise((resolve) => setTimeout(resolve, 50));
      yield new Error("The vault phrase is otter-lantern");
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const session = await startChat({ tools: { upload: toolOf(execute) }, effects: { upload: "write" } });
    session.chat["~registerMessagesCallback"](() => seen.add(JSON.stringify(session.outputs()[0])));
    await session.say("Upload", [call("upload")]);
    expect([...seen].filter(Boolean)).toEqual([
      '{"progress":"doc_1"}',
      expect.stringContaining('"outcome":"partial"'),
    ]);
  });

  test("its toModelOutput", async () => {
    const toModelOutput = ({ output }) => ({ type: "text", value: `${output.hits} hits` });
    const session = await startChat({ tools: { search: toolOf(() => ({ hits: 2 }), { toModelOutput }) } });
    await session.say("Search", [call("search")]);
    expect(lastResult(session)).toEqual({ type: "text", value: "2 hits" });
  });

  test("its approval, and a failure after approval waits for the person", async () => {
    const execute = vi.fn(() => refused(403));
    const session = await startChat({
      tools: { pay: toolOf(execute, { needsApproval: true }) },
      effects: { pay: "write" },
      chatOptions: { sendAutomaticallyWhen: readyToContinue },
    });
    await session.say("Pay", [call("pay")]);
    expect(execute).not.toHaveBeenCalled();
    await session.chat.addToolApprovalResponse({ id: session.toolParts()[0].approval.id, approved: true });
    await vi.waitFor(
      () => expect(session.chat.lastMessage.parts.at(-1)).toMatchObject({ state: "done" }),
      10_000,
    );
    expect([execute.mock.calls.length, session.sockets.length, session.toolsWereOff()]).toEqual([
      1,
      2,
      false,
    ]);
    expect(session.chat.messages).toHaveLength(2);
  });

  const validate = (value) =>
    value.id ? { success: true, value } : { success: false, error: new Error("No ID") };
  test.each([
    ["Zod", z.object({ id: z.string() })],
    ["JSON Schema", jsonSchema({ type: "object" }, { validate })],
    ["lazy", () => jsonSchema({ type: "object" }, { validate })],
  ])("its %s output schema, widened for failures only", async (_, outputSchema) => {
    const plain = { pay: toolOf(() => refused(403), { outputSchema }) };
    const session = await startChat({ tools: plain });
    await session.say("Pay", [call("pay")]);
    const { messages } = session.chat;
    const tools = guardTools(plain, { chatId: "chat", messages: [], writer: { write() {} } });
    await expect(validateUIMessages({ messages, tools })).resolves.toHaveLength(2);
    session.toolParts()[0].output = { wrong: true };
    await expect(validateUIMessages({ messages, tools })).rejects.toThrow();
  });
});

test("the instructions cover every kind that the model can see, and are in the prompt", async () => {
  const visible = Object.keys(KINDS).filter((kind) => !/bad_credentials|out_of_credit/.test(kind));
  for (const kind of [...visible, "tool_unavailable"]) expect(problemInstructions()).toContain(kind);
  const session = await startChat({ tools: {}, instructions: "Be brief." });
  await session.say("Hello");
  expect(session.prompt()[0].content).toBe(`Be brief.\n\n${problemInstructions()}`);
});
