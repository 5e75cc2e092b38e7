import { chat, chatParamsFromRequest, toolDefinition, toServerSentEventsResponse } from "@tanstack/ai";
import { fetchServerSentEvents, useChat } from "@tanstack/ai-react";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { until } from "../../../src/testing/page.tsx";
import { ALICE, BUSY, describeStack, model, startChat } from "../conformance.jsx";
import { Transcript } from "../recipes/tanstack-ai/Transcript.tsx";

async function serve(guarded) {
  const { adapter, tools } = await import("../recipes/tanstack-ai/app.ts");
  const { reply } = await import("../recipes/tanstack-ai/route.ts");
  if (guarded) return (request) => reply(request, "user");
  return async (request) => {
    const { messages, threadId, runId } = await chatParamsFromRequest(request);
    return toServerSentEventsResponse(chat({ adapter, tools, messages, threadId, runId }));
  };
}

function Page({ url, chatId, stored, options, expose }) {
  const chat = useChat({
    ...options,
    connection: fetchServerSentEvents(url),
    threadId: chatId,
    initialMessages: stored,
  });
  expose({ chat, send: chat.sendMessage, stop: chat.stop, messages: chat.messages, isBusy: chat.isLoading });
  return <Transcript chat={chat} />;
}

describeStack({ serve, Page, needsUniqueIds: ["side by side"] });

test("without the guard, a call whose input was dropped is not resolved by another", async () => {
  const refusal = { kind: "payment", status: 200, body: { problem: { status: 422, title: "No card" } } };
  const faults = [{ kind: "payment" }, refusal];
  const { say, page } = await startChat({ serve, Page }, { guarded: false, faults });
  await say("Pay all", ...["a", "b", "c"].map((name) => [["pay", { email: `${name}@example.com` }, "same"]]));
  expect(page.cards()).toEqual([expect.stringMatching(/^past: No card/)]);
});

/** A guarded chat that has asked for an invoice, from a tool that has these settings too. */
async function askWith(settings, options) {
  const { tools } = await import("../recipes/tanstack-ai/app.ts");
  const [sendInvoice] = tools;
  tools[0] = { ...sendInvoice, ...settings };
  onTestFinished(() => void tools.splice(0, 1, sendInvoice));
  const chat = await startChat({ serve, Page }, { faults: [BUSY], options });
  await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
  return chat;
}

async function answerApproval(chat, ...answer) {
  const asked = model.prompts.length;
  await until(() => expect([chat.client.chat.interrupts.length, chat.client.isBusy]).toEqual([1, false]));
  chat.client.chat.interrupts[0].resolveInterrupt(...answer);
  await until(() => expect(model.prompts.length).toBeGreaterThan(asked));
  await chat.idle();
}

test("a failure reaches the model past the tool's output schema", async () => {
  await askWith({ outputSchema: z.object({ id: z.string() }) });
  expect(model.prompts.at(-1).at(-1).content).toMatch(/rate_limited.*cus_1/);
});

test("a call that needs approval has no card until it fails, and Continue needs approval too", async () => {
  const chat = await askWith({ needsApproval: true });
  expect(chat.page.cards()).toEqual([]);
  await answerApproval(chat, true);
  await chat.page.press("Continue with the rest");
  await answerApproval(chat, true);
  await chat.page.showsNothingOpen();
  expect(chat.books.made()).toEqual(["customer alice", "invoice alice"]);
});

test("a call that the person declines raises no doubt", async () => {
  const chat = await askWith({ needsApproval: true });
  await answerApproval(chat, false);
  expect([chat.page.cards(), chat.books.made()]).toEqual([[], []]);
});

test("a call that the person declines with a reason raises no doubt", async () => {
  const { schema: inputSchema } = await import("../recipes/work.ts");
  const approval = { needsApproval: true, approvalSchema: { reject: z.object({ reason: z.string() }) } };
  const definition = toolDefinition({ name: "sendInvoice", description: "", inputSchema, ...approval });
  const chat = await askWith(approval, { tools: [definition.client()] });
  await answerApproval(chat, false, { payload: { reason: "Not today." } });
  expect(model.prompts.at(-1).at(-1).content).toContain("Not today.");
  expect([chat.page.cards(), chat.books.made()]).toEqual([[], []]);
});
