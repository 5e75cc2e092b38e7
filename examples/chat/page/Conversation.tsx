import "./conversation.css";
import type { UseChatHelpers } from "@ai-sdk/react";
import { type ChatTransport, getToolName, isToolUIPart, type UIMessage } from "ai";
import { Fragment, type ReactElement, type ReactNode, useState } from "react";
import type { Scenario } from "../scenarios.js";
import { Composer } from "./Composer.js";
import { GUIDE_ID } from "./Guide.js";

type MessagePart = UIMessage["parts"][number];

/** What the chat takes, with the kit and without it. */
export interface ChatProps {
  transport: ChatTransport<UIMessage>;
  storageKey: string;
  scenario: Scenario;
  guide: ReactNode;
}

interface ConversationProps extends Pick<ChatProps, "scenario" | "guide"> {
  chat: UseChatHelpers<UIMessage>;
  /** What to show in place of a part that failed. */
  renderFailure: (part: MessagePart) => ReactNode;
  /** Follows the last message. */
  children: ReactNode;
}

function Part({ part }: { part: MessagePart }): ReactElement | null {
  if (part.type === "text") return <p>{part.text}</p>;
  if (!isToolUIPart(part)) return null;
  return (
    <p className="tool" data-done={part.state === "output-available"}>
      {getToolName(part)}
    </p>
  );
}

const textOf = ({ parts }: UIMessage): string =>
  parts.map((part) => (part.type === "text" ? part.text : "")).join("");

/** A choice on a card is a user message too, but it has metadata. */
const wasTyped = ({ role, metadata }: UIMessage): boolean => role === "user" && !metadata;

function suggestionFor({ prompt, followUp }: Scenario, typed: UIMessage[]): string | undefined {
  if (typed.length === 0) return prompt;
  return typed.map(textOf).join() === prompt ? followUp : undefined;
}

/** An ordinary `useChat` page, which knows nothing of the kit. */
export function Conversation({
  chat,
  scenario,
  guide,
  renderFailure,
  children,
}: ConversationProps): ReactElement {
  const { messages, status } = chat;
  const [edited, setEdited] = useState<UIMessage>();
  const typed = messages.filter(wasTyped);
  const busy = status === "submitted" || status === "streaming";

  function send(text: string): void {
    void chat.sendMessage({ text, messageId: edited?.id });
    setEdited(undefined);
  }

  return (
    <>
      <div className="scroller">
        <section className="transcript" aria-label="Conversation" data-status={status}>
          {guide}
          {messages.map((message) => (
            <Fragment key={message.id}>
              <div className={message.role}>
                {message.parts.map((part, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: parts have no IDs, and are only ever appended
                  <Fragment key={index}>{renderFailure(part) || <Part part={part} />}</Fragment>
                ))}
              </div>
              {message === typed.at(-1) && (
                <button
                  type="button"
                  className="edit"
                  disabled={busy}
                  onClick={() => setEdited(edited ? undefined : message)}
                >
                  {edited ? "Cancel the edit" : "Edit"}
                </button>
              )}
            </Fragment>
          ))}
          {children}
        </section>
      </div>
      <Composer
        key={edited?.id}
        suggestion={edited ? textOf(edited) : suggestionFor(scenario, typed)}
        describedBy={GUIDE_ID}
        busy={busy}
        onSend={send}
        onStop={chat.stop}
      />
    </>
  );
}
