import {
  ActionBarPrimitive,
  AssistantRuntimeProvider,
  MessagePrimitive,
  ThreadPrimitive,
} from "@assistant-ui/react";
import { useAISDKRuntime } from "@assistant-ui/react-ai-sdk";
import { ProblemMessageError, ThreadProblems, withProblemCard } from "problem-ui/assistant-ui";
import { expect, test } from "vitest";
import { until } from "../../../src/testing/page.tsx";
import { ALICE, describeStack, model, startChat } from "../conformance.jsx";
import { serve, useExposedChat } from "./aiSdk.jsx";

const Fallback = withProblemCard(({ toolName }) => <p>Called {toolName}</p>);

const AssistantMessage = () => (
  <>
    <MessagePrimitive.Parts components={{ Text: () => null, tools: { Fallback } }} />
    <ProblemMessageError />
    <ActionBarPrimitive.Reload>Reload</ActionBarPrimitive.Reload>
  </>
);

function Page(props) {
  const runtime = useAISDKRuntime(useExposedChat(props));
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <ThreadProblems>
        <ThreadPrimitive.Messages components={{ UserMessage: () => null, AssistantMessage }} />
      </ThreadProblems>
    </AssistantRuntimeProvider>
  );
}

describeStack({ serve, Page });

test("Reload repeats no write, though the server has restarted", async () => {
  const chat = await startChat({ serve, Page });
  await chat.say("Pay Alice", [["pay", ALICE]]);
  await chat.loseJournal();
  model.moves = [[["pay", ALICE]]];
  await chat.page.press("Reload");
  await until(() => expect(chat.page.text()).toMatch(/Already done.*pay_1/));
  expect(chat.books.made()).toEqual(["payment alice"]);
});
