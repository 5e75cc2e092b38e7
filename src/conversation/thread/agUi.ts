import { asRecord, dig } from "../../read/values.js";
import { contentText, ourMember, stampIn, type ThreadMessage } from "./thread.js";

/** An AG-UI message, by shape. */
export interface AgUiMessage {
  id?: string;
  role: string;
  content?: unknown;
  toolCalls?: readonly { id: string; function: { name: string; arguments: string }; metadata?: unknown }[];
  toolCallId?: string;
  error?: string;
  metadata?: unknown;
}

/** CopilotKit gives a thrown error as an ordinary result, and encodes every real result as JSON. */
const THROWN = /^Error: /;

/** What CopilotKit writes in place of the result of a call that was stopped or cut off. */
const PLACEHOLDER = /^\{"status":"\w+","reason":"(?:stop_requested|missing_terminal_event)"/;

export function fromAgUi(message: AgUiMessage): ThreadMessage[] {
  const { id = "", role, toolCalls = [], toolCallId = "", error, metadata } = message;
  const content = contentText(message.content);
  const stamp = stampIn(metadata);
  if (role === "user") return [{ role, id, choice: ourMember(metadata) }];
  if (role === "assistant") {
    // TanStack AI moves the metadata of calls to their message as it sends it.
    const moved = asRecord(dig(metadata, "tanstack.toolCallMetadata"));
    const calls = toolCalls.map((call) => ({
      id: call.id,
      tool: call.function.name,
      input: call.function.arguments,
      stamp: stampIn(call.metadata ?? moved[call.id]),
    }));
    return [{ role, id, calls, hasText: content !== "", stamp }];
  }
  if (role !== "tool" || PLACEHOLDER.test(content)) return [];
  return [
    { role, callId: toolCallId, content: error || content, failed: !!error || THROWN.test(content), stamp },
  ];
}
