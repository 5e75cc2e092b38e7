import { toAISdkStream } from "@mastra/ai-sdk";
import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { createUIMessageStreamResponse } from "ai";
import { ProblemError, toProblem } from "problem-ui/core";
import { guardUiStream, stepsOf } from "problem-ui/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { ALICE, BUSY, describeStack, model as scripted, startChat } from "../conformance.jsx";
import { Page } from "./aiSdk.jsx";

async function serve(guarded, replaced) {
  const { model, tools } = await import("../recipes/mastra/app.ts");
  const { reply } = await import("../recipes/mastra/route.ts");
  if (guarded) return (request) => reply(request, "user");
  const agent = new Agent({
    id: "plain",
    name: "Plain",
    instructions: "Help.",
    model,
    tools: { ...tools, ...replaced },
  });
  return async (request) => {
    const result = await agent.stream((await request.json()).messages);
    return createUIMessageStreamResponse({ stream: toAISdkStream(result, { from: "agent", version: "v6" }) });
  };
}

describeStack({ serve, Page });

test("a thrown ProblemError keeps its IDs", async () => {
  const steps = [{ label: "Create customer", status: "completed", id: "cus_77" }];
  const execute = () => Promise.reject(new ProblemError(toProblem({ status: 429 }, { steps })));
  const pay = createTool({ id: "pay", description: "", execute });
  const { page, say } = await startChat({ serve: () => serve(false, { pay }), Page });
  await say("Pay Alice", [["pay", ALICE]]);
  await page.shows(/cus_77/);
});

/** A guarded chat whose invoice tool has these settings too. */
async function startWith(settings, faults = []) {
  const { tools } = await import("../recipes/mastra/app.ts");
  const { invoice, schema } = await import("../recipes/work.ts");
  const { sendInvoice } = tools;
  const execute = (input, context) => invoice(input, stepsOf(context));
  tools.sendInvoice = createTool({
    id: "sendInvoice",
    description: "",
    inputSchema: schema,
    execute,
    ...settings,
  });
  onTestFinished(() => void Object.assign(tools, { sendInvoice }));
  return startChat({ serve, Page }, { faults });
}

const INVOICE = [["sendInvoice", ALICE]];

test("a tool's wording for the model does not turn a failure into a success", async () => {
  const toModelOutput = ({ id }) => ({ type: "text", value: `Sent ${id}` });
  const { say, press } = await startWith({ toModelOutput }, [BUSY]);
  await say("Invoice Alice", INVOICE);
  expect(scripted.prompts.at(-1).at(-1).content).toMatch(/cus_1.*rate_limited|rate_limited.*cus_1/);
  await press("Continue with the rest");
  expect(scripted.prompts.at(-1).at(-1).content).toBe("Sent inv_2");
});

test("an input is transformed once", async () => {
  const inputSchema = z.object({ email: z.string().transform((email) => `x${email}`) });
  const { say, books } = await startWith({ inputSchema });
  await say("Invoice Alice", INVOICE);
  expect(books.made()).toEqual(["customer xalice", "invoice xalice"]);
});

test("a write whose result does not fit the output schema is not sent again", async () => {
  const { payment } = await import("../recipes/work.ts");
  const { say, page, books } = await startWith({
    execute: payment,
    outputSchema: z.object({ n: z.number() }),
  });
  await say("Invoice Alice", INVOICE, INVOICE);
  await page.shows(/Did it go through/);
  expect([books.made(), page.text()]).toEqual([
    ["payment alice"],
    expect.not.stringMatching(/schema|valid/i),
  ]);
});

test("a call that waits for approval has no card", async () => {
  const { say, page } = await startWith({ requireApproval: true });
  await say("Invoice Alice", INVOICE);
  expect(page.text()).toBe("Called sendInvoice");
});

describe("a tool that suspends itself", () => {
  const post = (kind, body) =>
    fetch(`${process.env.BOOKS_URL}/${kind}`, { method: "POST", body: JSON.stringify(body) });
  const ask = ({ agent }) => agent.suspend({ question: "How many days?" });

  async function askBetweenSteps(input, context) {
    const step = stepsOf(context);
    const customerId = await step("Create customer", () => post("customer", input));
    const { resumeData } = context.agent;
    if (!resumeData) return ask(context);
    return { id: await step("Send invoice", () => post("invoice", { customerId, ...resumeData })) };
  }

  async function askFirst(input, context) {
    const { resumeData } = context.agent;
    return resumeData ? (await post("payment", { ...input, ...resumeData })).json() : ask(context);
  }

  /** A chat that has called the tool, on a route that can resume a run. */
  async function startSuspended(execute, { requireApproval, ...options } = {}) {
    const { model } = await import("../recipes/mastra/app.ts");
    const { schema: inputSchema } = await import("../recipes/work.ts");
    const tools = {
      sendInvoice: createTool({ id: "sendInvoice", description: "", inputSchema, execute, requireApproval }),
    };
    const storage = new InMemoryStore();
    const serve = (guarded) => async (request) => {
      const { id: chatId, messages, resumeData, runId } = await request.json();
      async function start(run) {
        const settings = { model: run.withChoice(model), tools: run.tools, instructions: "Help." };
        const agents = { billing: new Agent({ id: "billing", name: "Billing", ...settings }) };
        const agent = new Mastra({ agents, storage }).getAgent("billing");
        const result = await (resumeData
          ? agent.resumeStream(resumeData, { runId })
          : agent.stream(run.messages));
        return toAISdkStream(result, { from: "agent", version: "v6" });
      }
      const stream = guarded
        ? guardUiStream({ chatId, messages, tools, effects: { sendInvoice: "write" } }, start)
        : await start({ tools, messages, withChoice: (same) => same });
      return createUIMessageStreamResponse({ stream });
    };
    const chat = await startChat({ serve, Page }, options);
    await chat.say("Invoice Alice", INVOICE);
    async function resume(resumeData = { days: 5 }) {
      const { data } = chat.client.messages[1].parts.find(({ type }) => type.startsWith("data-tool-call-"));
      await chat.client.chat.sendMessage(undefined, { body: { runId: data.runId, resumeData } });
      await chat.idle();
    }
    return { ...chat, resume };
  }

  test.each([
    ["between its steps", askBetweenSteps, true, ["customer alice", "invoice alice 5"]],
    ["before its write", askFirst, true, ["payment alice 5"]],
    ["without the guard", askFirst, false, ["payment alice 5"]],
  ])("%s has no card, and does its work once when it is resumed", async (_when, execute, guarded, made) => {
    const { page, resume, books } = await startSuspended(execute, { guarded });
    expect(page.text()).toBe("Called sendInvoice");
    await resume();
    expect([page.text(), books.made()]).toEqual(["Called sendInvoice", made]);
    expect(scripted.prompts.at(-1).at(-1).content).toMatch(/inv_2|pay_1/);
  });

  test.each([
    [true, ["payment alice"]],
    [false, []],
  ])("to ask for approval has no card when the answer is %s", async (approved, made) => {
    const pay = async (input) => (await post("payment", input)).json();
    const { page, resume, books } = await startSuspended(pay, { requireApproval: true });
    await resume({ approved });
    expect([page.cards(), books.made()]).toEqual([[], made]);
  });

  test("repeats no step when it is resumed after a restart", async () => {
    const { page, resume, books, loseJournal } = await startSuspended(askBetweenSteps);
    await loseJournal();
    await resume();
    expect([page.cards(), books.made()]).toEqual([[], ["customer alice", "invoice alice 5"]]);
  });

  test("gets a card when it fails after it is resumed", async () => {
    const { page, resume } = await startSuspended(askBetweenSteps, { faults: [BUSY] });
    await resume();
    expect(page.cards()).toEqual([expect.stringMatching(/^open: .*limit.*cus_1/)]);
  });

  test("shows the work that it did when the person moves on", async () => {
    const { page, say } = await startSuspended(askBetweenSteps);
    await say("Never mind");
    expect(page.cards()).toEqual([expect.stringMatching(/^open: .*cus_1/)]);
    expect(page.text()).not.toMatch(/go(ne)? through/);
  });
});
