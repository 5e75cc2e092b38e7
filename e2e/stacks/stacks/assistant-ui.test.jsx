import { AssistantRuntimeProvider, MessagePrimitive, ThreadPrimitive } from "@assistant-ui/react";
import { useAISDKRuntime } from "@assistant-ui/react-ai-sdk";
import { ProblemMessageError, ThreadProblems, withProblemCard } from "problem-ui/assistant-ui";
import { describeStack } from "../conformance.jsx";
import { serve, useExposedChat } from "./aiSdk.jsx";

const Fallback = withProblemCard(({ toolName }) => <p>Called {toolName}</p>);

const AssistantMessage = () => (
  <>
    <MessagePrimitive.Parts components={{ Text: () => null, tools: { Fallback } }} />
    <ProblemMessageError />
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
