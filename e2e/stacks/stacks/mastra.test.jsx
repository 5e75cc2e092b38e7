import { toAISdkStream } from "@mastra/ai-sdk";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { createUIMessageStreamResponse } from "ai";
import { ProblemError, toProblem } from "problem-ui/core";
import { stepsOf } from "problem-ui/server";
import { expect, onTestFinished, test } from "vitest";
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

test.each([
  ["waits for approval", { requireApproval: true }],
  ["suspends itself", { execute: (_input, { agent }) => agent.suspend({ question: "Sure?" }) }],
])("a call that %s raises no doubt", async (_how, settings) => {
  const { say, page } = await startWith(settings);
  await say("Invoice Alice", INVOICE);
  expect([page.openCards(), page.text()]).toEqual([[], expect.not.stringMatching(/gone through|^$/)]);
});
