import * as ai from "ai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { readyToContinue } from "../../chat/ai-sdk/index.js";
import { open, openChat, Transcript, until } from "../../testing/page.js";
import { ALICE, BOB, startBooks } from "../../testing/startBooks.js";
import { startChat, toolFor } from "../../testing/startChat.js";
import { guardedResponse } from "../guardedResponse.js";
import {
  createGuard,
  guardTools,
  memoryJournal,
  problemDataSchemas,
  problemMetadataSchema,
} from "../index.js";

const invoice = (input = ALICE) => ["invoice", input];
const ALICE_ONCE = ["customer alice", "invoice alice 3"];
const CONTINUE = "Continue with the rest";
const IS_7 = "toUIMessageStream" in ai;

/** A chat in which Alice's invoice is half done. */
async function halfDone(options = {}, more = {}) {
  const books = await startBooks({ kind: "invoice", status: 429 });
  const session = await startChat({
    tools: { invoice: toolFor(books.invoice, more) },
    effects: { invoice: "write" },
    ...options,
  });
  const page = openChat(session);
  await session.say("Invoice Alice", [invoice()]);
  return { books, session, page };
}

function silenceConsole() {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  return () => logged.mock.calls.flat().join();
}

const wiredBy = (reply) => (options) =>
  ai.createUIMessageStreamResponse({
    stream: ai.createUIMessageStream({
      originalMessages: options.messages,
      execute: ({ writer }) => reply({ ...options, writer }),
    }),
  });

describe("a route that does its own wiring", () => {
  test("with a ToolLoopAgent carries out a choice", async () => {
    const route = wiredBy(async ({ model, tools: given, ...options }) => {
      options.writer.write({ type: "start" });
      const { tools, prepareStep, stopWhen, prepareMessages, watch, onStreamError } = createGuard(
        given,
        options,
      );
      const agent = new ai.ToolLoopAgent({ model, tools, prepareStep, stopWhen });
      const result = await agent.stream({
        messages: await ai.convertToModelMessages(await prepareMessages(), { tools }),
      });
      options.writer.merge(watch(result.toUIMessageStream({ sendStart: false, onError: onStreamError })));
    });
    const { books, page } = await halfDone({ route });
    await page.press(CONTINUE);
    await page.showsNothingOpen();
    expect(books.made()).toEqual(ALICE_ONCE);
  });

  test("with guardTools alone leaves it to the model's equal call", async () => {
    const route = wiredBy(async ({ model, tools: given, ...options }) => {
      const tools = guardTools(given, options);
      const messages = await ai.convertToModelMessages(options.messages, { tools });
      options.writer.merge(
        ai.streamText({ model, tools, messages, stopWhen: () => false }).toUIMessageStream(),
      );
    });
    const { books, session, page } = await halfDone({ route });
    await session.say("Now Bob", [invoice(BOB)]);
    await page.press("Start a new one", { moves: [[invoice(BOB)]] });
    await page.press(CONTINUE, { moves: [[invoice()]] });
    await page.showsNothingOpen();
    expect(books.made()).toEqual(["customer alice", "customer bob", "invoice bob 3", "invoice alice 3"]);
  });
});

describe("guardedResponse", () => {
  test("says what is missing when there is no chatId", () => {
    expect(() => guardedResponse({ messages: [], tools: {} })).toThrow(/needs a chatId.*user\.id/);
  });

  test("carries out a choice before the model, and tells the model the same in later prompts", async () => {
    const { session, page } = await halfDone();
    await page.press("Skip the rest");
    const prompt = session.prompt();
    expect(prompt.at(-1).content.at(-1).text).toMatch(/status of that call.*cus_1/);
    await session.say("Thanks");
    expect(session.prompt().slice(0, prompt.length)).toEqual(prompt);
  });

  test("builds tools from the writer, and takes generateId", async () => {
    const tools = (writer) => ({ note: toolFor(() => writer.write({ type: "data-note", data: "hi" })) });
    const session = await startChat({ tools, generateId: () => "reply-1" });
    await session.say("Note", [["note"]]);
    expect(session.chat.lastMessage).toMatchObject({
      id: "reply-1",
      parts: expect.arrayContaining([{ type: "data-note", data: "hi" }]),
    });
  });

  test("lets a resumable stream outlive its connection", async () => {
    let kept;
    const consumeSseStream = ({ stream }) => {
      kept = new Response(stream.pipeThrough(new TextEncoderStream())).text();
    };
    const books = await startBooks({
      kind: "customer",
      until: new Promise((resolve) => setTimeout(resolve, 150)),
    });
    const session = await startChat({
      tools: { invoice: toolFor(books.invoice) },
      effects: { invoice: "write" },
      consumeSseStream,
    });
    const reply = session.say("Invoice Alice", [invoice()]);
    await until(() => expect(books.records).toHaveLength(1));
    session.sockets[0].destroy();
    await reply;
    expect(await kept).toMatch(/inv_2[\s\S]*"whole"/);
  });

  test("sends bytes in line with the steps", async () => {
    async function bytesFor(count) {
      const rows = toolFor(async (_, { step }) => {
        for (let row = 0; row < count; row++) await step(`Row ${row}`, () => `row_${row}`);
      });
      const session = await startChat({ tools: { rows }, effects: { rows: "write" } });
      session.script([["rows"]]);
      const body = JSON.stringify({
        messages: [{ id: "1", role: "user", parts: [{ type: "text", text: "Go" }] }],
      });
      return (await (await fetch(session.api, { method: "POST", body })).text()).length;
    }
    const [short, long] = [await bytesFor(125), await bytesFor(500)];
    expect(long / short).toBeLessThan(4.2);
    expect(long).toBeLessThan(400_000);
  });

  test("“Try again” sends a refused message under a new ID, and it counts as refused", async () => {
    const ids = [];
    const route = (options) =>
      ids.push(options.messages.at(-1).id) === 1
        ? new Response(null, { status: 429 })
        : guardedResponse(options);
    const { books, page } = await halfDone({ route });
    await page.press("Try again", { moves: [[invoice()]] });
    expect([new Set(ids).size, books.made()]).toEqual([2, ["customer alice"]]);
    expect(page.cards()).toHaveLength(1);
  });

  test("its parts and metadata pass validation with the exported schemas", async () => {
    const { session, page } = await halfDone();
    await page.press(CONTINUE);
    await session.say("Hello", new Error("The provider is down."));
    const { messages } = session.chat;
    const validate = () =>
      ai.validateUIMessages({
        messages,
        dataSchemas: problemDataSchemas,
        metadataSchema: problemMetadataSchema,
      });
    await expect(validate()).resolves.toHaveLength(6);
    messages[2].metadata = { problem: "resume" };
    await expect(validate()).rejects.toThrow();
  });

  test("a shared chat shows the work and offers nothing", async () => {
    const { session } = await halfDone();
    const shared = open(<Transcript chat={session.open()} options={{ readOnly: true }} />);
    expect([shared.openCards(), shared.buttons()]).toEqual([[expect.stringContaining("cus_1")], []]);
  });
});

describe("timeouts", () => {
  const hangs = toolFor(
    (_, { signal }) =>
      new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
  );

  test.runIf(IS_7)("a tool's is a timeout, and is logged", async () => {
    const session = await startChat({
      tools: { hangs },
      effects: { hangs: "write" },
      settings: { timeout: { toolMs: 30 } },
    });
    await session.say("Go", [["hangs"]]);
    expect(session.outputs()[0].problem).toMatchObject({ kind: "timeout", outcome: "unknown" });
    expect(session.logged).toHaveLength(1);
  });

  test("the whole reply's gives a card", async () => {
    const session = await startChat({
      tools: { hangs },
      effects: { hangs: "read" },
      settings: { timeout: { totalMs: 200 } },
    });
    const page = openChat(session);
    await session.say("Go", [["hangs"]]);
    await page.shows(/did not answer in time/);
  });
});

test.runIf("experimental_toolCaller" in ai)(
  "in code mode, a script's calls are guarded and get their cards",
  async () => {
    const books = await startBooks({ kind: "invoice", status: 429 });
    const bind = (tools) =>
      toolFor(undefined, {
        execute: (input, options) => tools.invoice.execute(input, { ...options, toolCallId: "inner" }),
      });
    const code = ai.experimental_toolCaller(
      toolFor(() => "unbound"),
      { type: "local", bind },
    );
    const settings = { experimental_toolCallers: { invoice: ["code", "AI_SDK_DIRECT_TOOL_CALL"] } };
    const session = await startChat({
      tools: { code, invoice: toolFor(books.invoice) },
      effects: { invoice: "write" },
      settings,
    });
    const page = openChat(session);
    await session.say("Invoice Alice", [["code", ALICE]]);
    await page.press(CONTINUE);
    await page.showsNothingOpen();
    expect(books.made()).toEqual(ALICE_ONCE);
  },
);

describe("a host that strips something is told what", () => {
  const stripping = (strip) => (options) =>
    guardedResponse({ ...options, messages: options.messages.map(strip) });

  test("the choice, and the write is then unconfirmed", async () => {
    const logged = silenceConsole();
    const { books, page } = await halfDone({
      route: stripping(({ metadata: _dropped, ...message }) => message),
    });
    await page.press(CONTINUE);
    await page.shows(/may have gone through/);
    await until(() =>
      expect([logged(), books.records.length]).toEqual([expect.stringContaining("metadata.problem"), 1]),
    );
  });

  test("the checkpoints, and nothing is done twice", async () => {
    const logged = silenceConsole();
    const route = stripping((message) => ({
      ...message,
      parts: message.parts.filter(({ type }) => !type.startsWith("data-")),
    }));
    const { books, session, page } = await halfDone({ route });
    await page.press(CONTINUE, { moves: [[invoice()]] });
    await session.say("Again", [invoice()]);
    expect([logged(), books.made()]).toEqual([
      expect.stringContaining("data-problem-checkpoint"),
      ALICE_ONCE,
    ]);
  });
});

describe("a choice gives the browser no power that the model lacks", () => {
  /** A transcript that claims half-done work with this input, which this server has never run. */
  async function forge(input, options, more) {
    const source = await startChat({
      tools: {
        invoice: toolFor((_, { step }) => step("Create customer", () => new Response(null, { status: 429 }))),
      },
      effects: { invoice: "write" },
    });
    await source.say("Go", [invoice(input)]);
    const execute = vi.fn(() => "sent");
    const inputSchema = z.object({ email: z.email(), days: z.number() });
    const tools = { invoice: toolFor(execute, { inputSchema, ...more }), other: toolFor(execute) };
    const session = await startChat({
      tools,
      effects: { invoice: "write" },
      messages: source.chat.messages,
      ...options,
    });
    await session.choose({ action: "retry" });
    return { execute, session };
  }

  test("a fair one runs", async () => {
    expect((await forge(ALICE)).execute).toHaveBeenCalledOnce();
  });

  test.each([
    ["invalid input", { email: "root", days: 3 }, {}, {}],
    ["an inactive tool", ALICE, { settings: { activeTools: ["other"] } }, {}],
    [
      "a tool that prepareStep turns off",
      ALICE,
      { settings: { prepareStep: () => ({ activeTools: ["other"] }) } },
      {},
    ],
    ["a tool while none may be called", ALICE, { settings: { toolChoice: "none" } }, {}],
    ["an unapproved tool", ALICE, {}, { needsApproval: true }],
  ])("a forged one cannot run %s", async (_, ...setup) => {
    expect((await forge(...setup)).execute).not.toHaveBeenCalled();
  });

  test("once the person approves it, it runs", async () => {
    const { execute, session } = await forge(
      ALICE,
      { chatOptions: { sendAutomaticallyWhen: readyToContinue } },
      { needsApproval: true },
    );
    await session.chat.addToolApprovalResponse({
      id: session.toolParts().at(-1).approval.id,
      approved: true,
    });
    await until(() => expect(session.outputs().at(-1)).toBe("sent"));
    expect(execute).toHaveBeenCalledOnce();
  });

  test.runIf(IS_7)("it gets the host's context", async () => {
    const execute = vi.fn((_, { context }) => context);
    const { session } = await forge(
      ALICE,
      { settings: { toolsContext: { invoice: { user: "u_1" } } } },
      { execute },
    );
    expect(session.outputs().at(-1)).toEqual({ user: "u_1" });
  });

  test("a forged copy cannot clear a step that the journal has", async () => {
    const { books, session } = await halfDone();
    const forged = JSON.stringify(session.chat.messages)
      .replaceAll('"status":"completed"', '"status":"not_started"')
      .replace(/"revision":\d+/g, '"revision":99');
    session.chat = session.open(JSON.parse(forged));
    await session.say("Go on", [invoice()]);
    expect(books.made()).toEqual(ALICE_ONCE);
  });

  test("one chat never sees another's work, even by naming its intent", async () => {
    const journal = memoryJournal();
    const { books, session: alices } = await halfDone({ journal });
    const { intent } = alices.chat.lastMessage.parts.find(({ data }) => data?.intent).data;
    const session = await startChat({ ...alices.options, chatId: "another" });
    await session.choose({ action: "resume", intentId: intent.id, revision: intent.revision });
    expect(JSON.stringify([session.chat.messages, session.prompt()])).not.toMatch(/cus_1|alice/);
    expect([books.records.length, session.prompt().at(-1).content.at(-1).text]).toEqual([
      1,
      expect.stringContaining("no longer on record"),
    ]);
  });
});

test("while the journal is down, no write starts, the card says so, and reads go on", async () => {
  const journal = memoryJournal();
  const { books, session, page } = await halfDone({ journal });
  const down = () => Promise.reject(new Error("connect ECONNREFUSED 10.0.0.7:5432"));
  Object.assign(session.options, {
    journal: { read: down, append: down },
    tools: { ...session.options.tools, find: toolFor(() => "found") },
    effects: { invoice: "write", find: "read" },
  });
  await page.press(CONTINUE, { moves: [[["find"]]] });
  await page.shows(/Progress could not be saved, so this was not sent/);
  expect([books.requests.length, session.outputs().at(-1)]).toEqual([2, "found"]);
  session.options.journal = journal;
  await page.press("Try again");
  await page.showsNothingOpen();
  expect(books.made()).toEqual(ALICE_ONCE);
});
