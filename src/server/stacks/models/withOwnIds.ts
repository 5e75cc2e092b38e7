import { AIMessage } from "@langchain/core/messages";
import type { AgentGuard } from "../createAgentGuard.js";

/** A LangChain answer in which no call has the ID of another. */
export function withOwnIds(answer: AIMessage, guard: AgentGuard): AIMessage {
  const given = answer.tool_calls ?? [];
  const tool_calls = given.map((call) => ({ ...call, id: call.id && guard.claimId(call.id) }));
  if (tool_calls.every(({ id }, index) => id === given[index]?.id)) return answer;

  // The content and the provider's own list may each hold the calls again, in the same order.
  function renamed<Item extends { id?: string }>(items: Item[]): Item[] {
    let next = 0;
    return items.map((item) =>
      item.id && item.id === given[next]?.id ? { ...item, id: tool_calls[next++]?.id } : item,
    );
  }
  const { id, name, content, additional_kwargs: extra, response_metadata, usage_metadata } = answer;
  return new AIMessage({
    id,
    name,
    content: Array.isArray(content) ? renamed(content) : content,
    tool_calls,
    invalid_tool_calls: answer.invalid_tool_calls,
    additional_kwargs: extra.tool_calls ? { ...extra, tool_calls: renamed(extra.tool_calls) } : extra,
    response_metadata,
    usage_metadata,
  });
}
