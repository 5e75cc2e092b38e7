import type { ChatCall, History } from "../../conversation/history.js";
import type { ChatMessage, ChatPart } from "../../conversation/protocol.js";
import { toAgentPayload } from "../../problem/toAgentPayload.js";

/** An unfinished call gets the result that it never had, so the model neither forgets nor repeats it. */
function withResult(part: ChatPart, { input, guarded, problem }: ChatCall): ChatPart {
  const result = guarded
    ? { state: "output-available", output: { problem } }
    : { state: "output-error", errorText: problem && JSON.stringify(toAgentPayload(problem)) };
  return Object.assign({ ...part, input: input ?? {}, preliminary: undefined }, result);
}

/**
 * The messages as the model should get them. What has happened since a call is added to the person's next
 * message: rewriting the earlier result would break prompt caches and signed reasoning.
 */
export function repairMessages<Message extends ChatMessage>(
  messages: readonly Message[],
  { calls, turns }: History,
  notes: string[],
): Message[] {
  const repaired = [...messages];
  for (const call of calls.filter(({ interrupted, orphan }) => interrupted && !orphan)) {
    const { parts, ...message } = repaired[call.message] as Message;
    const part = withResult(parts[call.part] as ChatPart, call);
    repaired[call.message] = { ...message, parts: parts.with(call.part, part) } as unknown as Message;
  }
  for (const turn of turns) {
    const told = turn === turns.at(-1) ? [...turn.told, ...notes] : turn.told;
    const message = repaired[turn.message] as Message;
    if (told.length > 0)
      repaired[turn.message] = {
        ...message,
        parts: [...message.parts, ...told.map((text) => ({ type: "text", text }))],
      };
  }
  return repaired;
}
