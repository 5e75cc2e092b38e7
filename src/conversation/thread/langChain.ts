import { dig } from "../../read/values.js";
import { contentText, ourMember, stampIn, type ThreadMessage } from "./thread.js";

/** A LangChain message, as a class or as plain JSON, by shape. */
export interface LangChainMessage {
  id?: string;
  type?: string;
  /** What a page may give in place of `type`, until the server sends the message back. */
  role?: string;
  content?: unknown;
  tool_calls?: readonly { id?: string; name: string; args: unknown }[];
  tool_call_id?: string;
  status?: string;
  additional_kwargs?: unknown;
  response_metadata?: unknown;
}

export function fromLangChain(message: LangChainMessage): ThreadMessage[] {
  const { id = "", type = message.role, tool_calls = [], tool_call_id = "", status } = message;
  const content = contentText(message.content);
  const stamp = stampIn(message.response_metadata);
  if (type === "human" || type === "user") {
    return [{ role: "user", id, choice: ourMember(message.additional_kwargs) }];
  }
  if (type === "ai") {
    const calls = tool_calls.map((call) => ({ id: call.id ?? "", tool: call.name, input: call.args }));
    return [{ role: "assistant", id, calls, hasText: content !== "", stamp }];
  }
  if (type !== "tool") return [];
  // The human-in-the-loop middleware marks an answer that it gives in the tool's place.
  const declined = dig(message.additional_kwargs, "lc_source") === "hitl_interrupt_decision";
  return [{ role: "tool", callId: tool_call_id, content, failed: status === "error", declined, stamp }];
}
