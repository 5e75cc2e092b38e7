import { useChat } from "@ai-sdk/react";
import { ProblemView } from "problem-ui";
import { readyToContinue, useChatProblems } from "problem-ui/ai-sdk";
import type { ReactElement, ReactNode } from "react";
import { type ChatProps, Conversation } from "./Conversation.js";
import { loadMessages, useSavedMessages } from "./storedMessages.js";

/** The chat with the kit. `PlainChat` is the same one without it. */
export function AgentChat({
  transport,
  storageKey,
  note,
  ...props
}: ChatProps & { note: ReactNode }): ReactElement {
  const chat = useChat({
    id: storageKey,
    messages: loadMessages(storageKey),
    transport,
    sendAutomaticallyWhen: readyToContinue,
  });
  const problems = useChatProblems(chat);
  useSavedMessages(storageKey, chat.messages);

  return (
    <Conversation
      {...props}
      chat={chat}
      renderFailure={(part) => {
        const card = problems.of(part);
        return card && <ProblemView {...card} />;
      }}
    >
      {problems.chat && <ProblemView {...problems.chat} />}
      {note}
    </Conversation>
  );
}
