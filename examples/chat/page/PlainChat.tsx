import { useChat } from "@ai-sdk/react";
import { isToolUIPart } from "ai";
import type { ReactElement } from "react";
import { type ChatProps, Conversation } from "./Conversation.js";
import { loadMessages, useSavedMessages } from "./storedMessages.js";

/** The chat on the AI SDK alone: a failed tool shows its `errorText`, and Retry is `regenerate()`. */
export function PlainChat({ transport, storageKey, ...props }: ChatProps): ReactElement {
  const chat = useChat({ id: storageKey, messages: loadMessages(storageKey), transport });
  useSavedMessages(storageKey, chat.messages);
  const isIdle = chat.status === "ready" || chat.status === "error";

  return (
    <Conversation
      {...props}
      chat={chat}
      renderFailure={(part) =>
        isToolUIPart(part) && part.state === "output-error" && <p className="error">{part.errorText}</p>
      }
    >
      {chat.error && <p className="error">{chat.error.message}</p>}
      {chat.messages.length > 0 && (
        <button
          type="button"
          className="retry"
          aria-disabled={!isIdle}
          onClick={() => isIdle && chat.regenerate()}
        >
          Retry
        </button>
      )}
    </Conversation>
  );
}
