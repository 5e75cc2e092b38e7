import { Agent, run, tool } from "@openai/agents";
import { createAiSdkUiMessageStream } from "@openai/agents-extensions/ai-sdk-ui";
import { createUIMessageStream, createUIMessageStreamResponse } from "ai";
import { expect, test } from "vitest";
import { ALICE, describeStack, startChat } from "../conformance.jsx";
import { Page } from "./aiSdk.jsx";

async function serve(guarded) {
  const { model, sessionFor, tools } = await import("../recipes/openai-agents/app.ts");
  const { reply } = await import("../recipes/openai-agents/route.ts");
  if (guarded) return (request) => reply(request, "user");
  const agent = new Agent({ name: "Plain", model, tools: tools.map(tool) });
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
