import "problem-ui/styles.css";
import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport, type UIMessage } from "ai";
import { ProblemView } from "problem-ui";
import { problemFetch, useChatProblems } from "problem-ui/ai-sdk";
import type { ReactElement } from "react";
import { Composer } from "../chat/page/Composer.js";

export function Chat({ id, stored }: { id: string; stored: UIMessage[] }): ReactElement {
  const chat = useChat({
    id,
    messages: stored,
    generateId: () => crypto.randomUUID(),
    transport: new DefaultChatTransport({
      api: `/api/chat/${id}`,
      fetch: problemFetch,
      prepareSendMessagesRequest: ({ messages }) => ({ body: { id, message: messages.at(-1) } }),
    }),
  });
  const problems = useChatProblems(chat);

  async function edit(messageId: string, text: string): Promise<void> {
    const edited = prompt("Edit the message", text);
    if (!edited) return;
    await fetch(`/api/messages/${id}/${messageId}`, { method: "DELETE" });
    await chat.sendMessage({ text: edited, messageId });
  }

  function renderPart(
    { id, role }: UIMessage,
    part: UIMessage["parts"][number],
    key: number,
  ): ReactElement | null {
    const card = problems.of(part);
    if (card) return <ProblemView key={key} {...card} />;
    if (part.type !== "text") return null;
    return (
      <p key={key}>
        {part.text}{" "}
        {role === "user" && (
          <button type="button" onClick={() => edit(id, part.text)}>
            Edit
          </button>
        )}
      </p>
    );
  }

  return (
    <main className="chat">
      <div className="scroller">
        <section className="transcript" aria-label="Conversation" data-status={chat.status}>
          {chat.messages.map((message) => (
            <div key={message.id} className={message.role}>
              {message.parts.map((part, index) => renderPart(message, part, index))}
            </div>
          ))}
          {problems.chat && <ProblemView {...problems.chat} />}
        </section>
      </div>
      <Composer
        suggestion={chat.messages.length === 0 ? "Invoice Acme for 3 days." : undefined}
        busy={chat.status === "submitted" || chat.status === "streaming"}
        onSend={(text) => chat.sendMessage({ text })}
        onStop={chat.stop}
      />
    </main>
  );
}
