import { HumanMessage, ToolMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent, createMiddleware, humanInTheLoopMiddleware, tool } from "langchain";
import { problemMiddleware } from "problem-ui/langgraph/server";
import { stepsOf } from "problem-ui/server";
import { describe, expect, test } from "vitest";
import { until } from "../../../src/testing/page.tsx";
import { ALICE, model as script, startChat } from "../conformance.jsx";
import { Page, serveGraph } from "./langGraph.jsx";

const { model } = await import("../recipes/langgraph/app.ts");
const { invoice, payment, schema } = await import("../recipes/work.ts");

const effects = { sendInvoice: "write", pay: "write" };
const sendInvoice = tool((input, config) => invoice(input, stepsOf(config)), { name: "sendInvoice", schema });
const BUSY = { kind: "invoice", status: 429 };

function start(tools, { middleware = [], faults, budget } = {}) {
  const agent = createAgent({
    model,
    tools,
    middleware: [problemMiddleware({ effects, budget }), ...middleware],
  });
  return startChat({ serve: () => serveGraph(agent), Page }, { faults });
}

async function resume(chat, answer) {
  await until(() => expect(chat.client.stream.interrupt).toBeDefined());
  expect(chat.page.openCards()).toEqual([]);
  await chat.client.stream.submit(null, { command: { resume: answer } });
  await chat.idle();
}

test("a call that waits for approval has no card, and a choice on a card needs approval too", async () => {
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { sendInvoice: true } })];
  const chat = await start([sendInvoice], { middleware, faults: [BUSY] });
  const approval = { decisions: [{ type: "approve" }] };
  await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
  await resume(chat, approval);
  await chat.page.press("Continue with the rest");
  await until(() => expect(chat.client.stream.interrupt).toBeDefined());
  expect(chat.books.made()).toEqual(["customer alice"]);
  await chat.client.stream.submit(null, { command: { resume: approval } });
  await chat.page.showsNothingOpen();
  expect(chat.books.made()).toEqual(["customer alice", "invoice alice"]);
});

test.each([
  ["LangChain's words", "batched", undefined],
  ["your words", "batched", "Not today."],
  ["your words, call by call", "per_call", "Not today."],
])("a call that the person rejects in %s raises no doubt", async (_words, interruptMode, message) => {
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { sendInvoice: true }, interruptMode })];
  const chat = await start([sendInvoice], { middleware });
  await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
  const decision = { type: "reject", message };
  await resume(chat, interruptMode === "batched" ? { decisions: [decision] } : decision);
  await until(() => expect(JSON.stringify(chat.client.messages)).toContain(message ?? "User rejected"));
  expect([chat.page.cards(), chat.books.made()]).toEqual([[], []]);
  await chat.reload();
  expect(chat.page.text()).toBe("Called sendInvoice");
});

test("a tool that interrupts between its steps repeats none of them", async () => {
  const post = (kind, body) =>
    fetch(`${process.env.BOOKS_URL}/${kind}`, { method: "POST", body: JSON.stringify(body) });
  async function asking(input, config) {
    const step = stepsOf(config);
    const customerId = await step("Create customer", () => post("customer", input));
    const days = interrupt("How many days?");
    return step("Send invoice", () => post("invoice", { customerId, days }));
  }
  const chat = await start([tool(asking, { name: "sendInvoice", schema })]);
  await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
  await resume(chat, 5);
  expect([chat.books.made(), chat.page.openCards()]).toEqual([["customer alice", "invoice alice 5"], []]);
});

test("a choice cannot run a tool that is no longer on offer", async () => {
  let isOffered = true;
  const wrapModelCall = (request, handler) => handler({ ...request, tools: isOffered ? request.tools : [] });
  const filter = createMiddleware({ name: "filter", wrapModelCall });
  const chat = await start([sendInvoice], { middleware: [filter], faults: [BUSY] });
  await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
  isOffered = false;
  await chat.press("Continue with the rest");
  expect(chat.books.made()).toEqual(["customer alice"]);
});

describe("a tool's own form of result is kept", () => {
  const lastResult = (chat) => chat.client.messages.findLast(({ type }) => type === "tool");
  async function* reporting(input) {
    yield "working";
    return payment(input);
  }
  async function commanding(input, { toolCallId }) {
    const content = JSON.stringify(await payment(input));
    return new Command({ update: { messages: [new ToolMessage({ content, tool_call_id: toolCallId })] } });
  }

  test.each([
    ["one that returns directly", payment, { returnDirect: true }, {}],
    ["a generator", reporting, {}, {}],
    ["a command", commanding, {}, {}],
    [
      "an artifact",
      async (input) => [await payment(input), "pdf"],
      { responseFormat: "content_and_artifact" },
      { artifact: "pdf" },
    ],
  ])("%s", async (_, run, options, members) => {
    const chat = await start([tool(run, { name: "pay", schema, ...options })]);
    await chat.say("Pay Alice", [["pay", ALICE]]);
    expect(lastResult(chat)).toMatchObject({ content: '{"id":"pay_1"}', ...members });
    await chat.reload();
    expect([chat.page.cards(), chat.books.made()]).toEqual([[], ["payment alice"]]);
  });
});

test("a failed Response that a tool returns is a failure", async () => {
  const chat = await start([tool(() => new Response(null, { status: 429 }), { name: "pay", schema })]);
  await chat.say("Pay Alice", [["pay", ALICE]]);
  await chat.page.shows(/limit was reached/);
});

test("a model that never stops calling is stopped, with no error", async () => {
  const chat = await start([tool(payment, { name: "pay", schema })], { budget: { calls: 2 } });
  await chat.say(
    "Pay all",
    ...Array.from({ length: 30 }, (_, index) => [["pay", { email: `${index}@example.com` }]]),
  );
  expect([chat.books.records.length, script.prompts.length, chat.client.stream.error]).toEqual([
    2,
    4,
    undefined,
  ]);
});

test("answering a message again from an earlier checkpoint pays nobody twice", async () => {
  const { books } = await start([]);
  const tools = [tool(payment, { name: "pay", schema })];
  const middleware = [problemMiddleware({ effects })];
  const config = { configurable: { thread_id: crypto.randomUUID() } };
  for (const _ of ["first", "again"]) {
    script.moves = [[["pay", ALICE]]];
    const agent = createAgent({ model, tools, middleware, checkpointer: new MemorySaver() });
    await agent.invoke({ messages: [new HumanMessage({ id: "1", content: "Pay Alice" })] }, config);
  }
  expect(books.made()).toEqual(["payment alice"]);
});

test("a run with no thread says what is missing", async () => {
  const agent = createAgent({ model, tools: [], middleware: [problemMiddleware()] });
  await expect(agent.invoke({ messages: "Hello" })).rejects.toThrow(/thread_id/);
});
