import "./conversation.css";
import { useChat } from "@ai-sdk/react";
import { type ChatTransport, getToolName, isToolUIPart, type UIMessage } from "ai";
import { ProblemView } from "problem-ui";
import { readyToContinue, useChatProblems } from "problem-ui/ai-sdk";
import type { ReactElement } from "react";
import type { Scenario } from "../scenarios.js";
import { Composer } from "./Composer.js";
import { loadMessages, useSavedMessages } from "./storedMessages.js";

interface AgentChatProps {
  transport: ChatTransport<UIMessage>;
  storageKey: string;
  scenario: Scenario;
}

function Part({ part }: { part: UIMessage["parts"][number] }): ReactElement | null {
  if (part.type === "text") return <p>{part.text}</p>;
  if (!isToolUIPart(part)) return null;
  return (
    <p className="tool" data-done={part.state === "output-available"}>
      {getToolName(part)}
    </p>
  );
}

function suggestionFor({ prompt, correction }: Scenario, messages: UIMessage[]): string | undefined {
  if (messages.length === 0) return prompt;
  const said = messages.flatMap(({ parts }) => parts.map((part) => part.type === "text" && part.text));
  return correction && !said.includes(correction.text) ? correction.text : undefined;
}

export function AgentChat({ transport, storageKey, scenario }: AgentChatProps): ReactElement {
  const chat = useChat({
    id: storageKey,
    messages: loadMessages(storageKey),
    transport,
    sendAutomaticallyWhen: readyToContinue,
  });
  const problems = useChatProblems(chat);
  const { messages, status } = chat;
  useSavedMessages(storageKey, messages);

  return (
    <>
      <div className="scroller">
        <section className="transcript" aria-label="Conversation" data-status={status}>
          {messages.map(({ id, role, parts }) => (
            <div key={id} className={role}>
              {parts.map((part, index) => {
                const card = problems.of(part);
                // biome-ignore lint/suspicious/noArrayIndexKey: parts have no IDs, and are only ever appended
                return card ? <ProblemView key={index} {...card} /> : <Part key={index} part={part} />;
              })}
            </div>
          ))}
          {problems.chat && <ProblemView {...problems.chat} />}
        </section>
      </div>
      <Composer
        suggestion={suggestionFor(scenario, messages)}
        busy={status === "submitted" || status === "streaming"}
        onSend={(text) => chat.sendMessage({ text })}
        onStop={chat.stop}
      />
    </>
  );
}
