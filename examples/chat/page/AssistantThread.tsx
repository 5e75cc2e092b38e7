import "./conversation.css";
import { useChat } from "@ai-sdk/react";
import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
} from "@assistant-ui/react";
import { useAISDKRuntime } from "@assistant-ui/react-ai-sdk";
import type { ChatTransport, UIMessage } from "ai";
import { ProblemMessageError, ThreadProblems, withProblemCard } from "problem-ui/assistant-ui";
import type { ReactElement, ReactNode } from "react";
import { loadMessages, useSavedMessages } from "./storedMessages.js";

interface AssistantThreadProps {
  transport: ChatTransport<UIMessage>;
  storageKey: string;
  suggestion: string;
  /** Stands above the first message. */
  guide?: ReactNode;
  /** Stands below the last one. */
  note?: ReactNode;
}

const ToolFallback = withProblemCard(({ toolName, status }) => (
  <p className="tool" data-done={status.type === "complete"}>
    {toolName}
  </p>
));

const UserMessage = (): ReactElement => (
  <MessagePrimitive.Root className="user">
    <MessagePrimitive.Parts />
  </MessagePrimitive.Root>
);

const AssistantMessage = (): ReactElement => (
  <MessagePrimitive.Root className="assistant">
    <MessagePrimitive.Parts components={{ tools: { Fallback: ToolFallback } }} />
    <ProblemMessageError />
  </MessagePrimitive.Root>
);

/** The same route and the same cards, in assistant-ui. */
export function AssistantThread({
  transport,
  storageKey,
  suggestion,
  guide,
  note,
}: AssistantThreadProps): ReactElement {
  const chat = useChat({ id: storageKey, messages: loadMessages(storageKey), transport });
  useSavedMessages(storageKey, chat.messages);

  return (
    <AssistantRuntimeProvider runtime={useAISDKRuntime(chat)}>
      <ThreadProblems>
        <div className="scroller">
          <section className="transcript" aria-label="Conversation" data-status={chat.status}>
            {guide}
            <ThreadPrimitive.Messages components={{ UserMessage, AssistantMessage }} />
            {chat.messages.length === 0 && (
              <ThreadPrimitive.Suggestion className="primary" prompt={suggestion} send autoFocus>
                {suggestion}
              </ThreadPrimitive.Suggestion>
            )}
            {note}
          </section>
        </div>
        <ComposerPrimitive.Root className="composer">
          <ComposerPrimitive.Input aria-label="Message" placeholder="Write a message" />
          {chat.status === "streaming" ? (
            <ComposerPrimitive.Cancel>Stop</ComposerPrimitive.Cancel>
          ) : (
            <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
          )}
        </ComposerPrimitive.Root>
      </ThreadProblems>
    </AssistantRuntimeProvider>
  );
}
