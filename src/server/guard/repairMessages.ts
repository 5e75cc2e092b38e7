import { toAgentPayload } from "../../problem/toAgentPayload.js";
import type { Call } from "../../recovery/history/calls.js";
import type { History } from "../../recovery/history/foldHistory.js";
import { type ChatMessage, type ChatPart, isToolPart } from "../../recovery/history/protocol.js";

/** An unfinished call gets the result that it never had, so the model neither forgets nor repeats it. */
function withResults(parts: readonly ChatPart[], calls: Call[]): ChatPart[] {
  const open = new Map(calls.map((call) => [call.part, call]));
  const result = ({ id, input, guarded, interruption }: Call) => ({
    toolCallId: id,
    input: input ?? {},
    preliminary: undefined,
    ...(guarded
      ? { state: "output-available", output: { problem: interruption } }
      : { state: "output-error", errorText: interruption && JSON.stringify(toAgentPayload(interruption)) }),
  });
  const repaired = parts.map((part, index) => {
    const call = isToolPart(part) && open.get(index);
    if (!call) return part;
    open.delete(index);
    return { ...part, ...result(call) };
  });
  // What is left are calls of which only a checkpoint reached the page.
  return [
    ...repaired,
    ...Array.from(open.values(), (call) => ({ type: `tool-${call.tool}`, ...result(call) })),
  ];
}

/**
 * The messages as the model should get them. What a choice settled is added to that choice's message:
 * rewriting the earlier result would break prompt caches and signed reasoning.
 */
export function repairMessages<Message extends ChatMessage>(
  messages: readonly Message[],
  history: History,
): Message[] {
  const interrupted = history.calls.filter(({ interruption }) => interruption);
  return messages.map((message, index) => {
    const chosen = history.choices.get(index);
    if (chosen) {
      // Others' words must not appear as the person's own.
      const { untrusted: _remote, ...status } = toAgentPayload(chosen);
      const text = `The status of that call is now: ${JSON.stringify(status)}`;
      return { ...message, parts: [...message.parts, { type: "text", text }] };
    }
    const calls = interrupted.filter((call) => call.message === index);
    return calls.length > 0 ? { ...message, parts: withResults(message.parts, calls) } : message;
  });
}
