import { contentText, ourMember, stampIn, type ThreadMessage } from "../../conversation/thread/thread.js";

interface TanStackPart {
  type: string;
  id?: string;
  name?: string;
  arguments?: string;
  input?: unknown;
  toolCallId?: string;
  content?: unknown;
  state?: string;
  error?: string;
  outcome?: string;
  metadata?: unknown;
}

/** TanStack AI's UI message, by shape. */
export interface TanStackMessage {
  id: string;
  role: string;
  parts: readonly TanStackPart[];
  metadata?: unknown;
}

export function fromTanStack({ id, role, parts, metadata }: TanStackMessage): ThreadMessage[] {
  if (role === "user") return [{ role, id, choice: ourMember(metadata) }];
  if (role !== "assistant") return [];

  const hasText = parts.some(({ type }) => type === "text");
  const messages: ThreadMessage[] = [{ role, id, calls: [], hasText, stamp: stampIn(metadata) }];
  for (const part of parts) {
    const stamp = stampIn(part.metadata);
    const last = messages.at(-1);
    if (part.type === "tool-call") {
      // TanStack AI drops the input of a call whose ID was used before, and such a call equals no other.
      const input = part.arguments || (part.input ? "{}" : JSON.stringify({ [id]: {} }));
      const call = { id: part.id ?? "", tool: part.name ?? "", input, stamp };
      // A call that follows a result belongs to the model's next step.
      if (last?.role === "assistant") last.calls.push(call);
      else messages.push({ role, id, calls: [call], hasText: false });
    } else if (part.type === "tool-result") {
      const content = part.error ?? contentText(part.content);
      messages.push({
        role: "tool",
        callId: part.toolCallId ?? "",
        content,
        failed: part.state === "error",
        declined: part.outcome === "denied",
        stamp,
      });
    }
  }
  return messages;
}
