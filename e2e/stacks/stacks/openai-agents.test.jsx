import { Agent, run, tool } from "@openai/agents";
import { createAiSdkUiMessageStream } from "@openai/agents-extensions/ai-sdk-ui";
import { createUIMessageStream, createUIMessageStreamResponse } from "ai";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { until } from "../../../src/testing/page.tsx";
import { ALICE, BUSY, describeStack, model, startChat } from "../conformance.jsx";
import { Page } from "./aiSdk.jsx";

async function serve(guarded) {
  const { model: agentModel, sessionFor, tools } = await import("../recipes/openai-agents/app.ts");
  const { reply } = await import("../recipes/openai-agents/route.ts");
  if (guarded) return (request) => reply(request, "user");
  const agent = new Agent({ name: "Plain", model: agentModel, tools: tools.map(tool) });
  return async (request) => {
    const { id, messages } = await request.json();
    const result = await run(agent, messages.at(-1).parts[0].text, { stream: true, session: sessionFor(id) });
    const execute = ({ writer }) => writer.merge(createAiSdkUiMessageStream(result));
    return createUIMessageStreamResponse({
      stream: createUIMessageStream({ execute, onError: ({ message }) => message }),
    });
  };
}

describeStack({ serve, Page, needsUniqueIds: ["in two replies", "in two steps", "side by side"] });

test("without the guard, the SDK's refusal of a reused ID gets a card", async () => {
  const { say, page, books } = await startChat({ serve, Page }, { guarded: false });
  await say("Pay both", [["pay", ALICE, "same"]], [["pay", { email: "bob@example.com" }, "same"]]);
  await page.shows(/was reused.*Ran Pay/);
  expect(books.made()).toEqual(["payment alice"]);
});

describe("a guarded tool with an output schema", () => {
  const INVOICE = [["sendInvoice", ALICE]];
  const WITH_ID = z.object({ id: z.string() });

  async function startWith(outputSchema, ...faults) {
    const { tools } = await import("../recipes/openai-agents/app.ts");
    const [sendInvoice] = tools;
    tools[0] = { ...sendInvoice, outputSchema };
    onTestFinished(() => void tools.splice(0, 1, sendInvoice));
    return startChat({ serve, Page }, { faults });
  }

  test.each([
    ["Zod", WITH_ID],
    ["JSON", z.toJSONSchema(WITH_ID)],
  ])("in %s tells the model of a failure, and can finish the work", async (_form, outputSchema) => {
    const { say, press, page, books } = await startWith(outputSchema, BUSY);
    await say("Invoice Alice", INVOICE);
    expect(model.prompts.at(-1).at(-1).content).toMatch(/rate_limited.*cus_1/);
    await press("Continue with the rest");
    await page.showsNothingOpen();
    expect(model.prompts.at(-1).at(-1).content).toBe('{"id":"inv_2"}');
    expect(books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test("keeps the record of work whose result does not fit, and does not send it again", async () => {
    const { say, page, books } = await startWith(z.object({ total: z.number() }));
    await say("Invoice Alice", INVOICE);
    await page.shows(/inv_2/);
    expect(page.text()).not.toMatch(/go(ne)? through/);
    await say("Go on", INVOICE);
    expect(books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test("raises no doubt about an input that does not fit", async () => {
    const { say, page, books } = await startWith(WITH_ID);
    await say("Invoice", [["sendInvoice", {}]]);
    await until(() => expect(page.openCards()).not.toEqual([]));
    expect([page.text(), books.made()]).toEqual([expect.not.stringMatching(/go(ne)? through|Called/), []]);
  });
});
