import { type Memo, noMemo } from "../createMemo.js";
import type { ChatMessage } from "../protocol.js";
import { type Ending, replyParts } from "./replyParts.js";
import type { ThreadMessage } from "./thread.js";

interface Turn {
  user?: ThreadMessage & { role: "user" };
  reply: ThreadMessage[];
}

/** Everything that reading a turn depends on. Some frameworks copy every message for each token. */
function listSources({ user, reply }: Turn, { isPaused, error }: Ending): unknown[] {
  const sources = [user?.id, user?.choice, isPaused, error];
  for (const message of reply) {
    if (message.role === "tool") {
      sources.push(message.callId, message.content, message.failed, message.declined, message.stamp?.serial);
    } else if (message.role === "assistant") {
      sources.push(message.id, message.hasText, message.stamp?.serial);
      for (const { id, tool, input, stamp } of message.calls) sources.push(id, tool, input, stamp?.serial);
    }
  }
  return sources;
}

function readTurn({ user, reply }: Turn, name: string, ending: Ending, memo: Memo): ChatMessage[] {
  const messages: ChatMessage[] = [];
  if (user) messages.push({ id: user.id, role: "user", metadata: { problem: user.choice }, parts: [] });
  // Named after the question, since page and server may split a reply into different messages.
  const id = `reply to ${name}`;
  const inReply: Memo = (key, sources, make) => memo(`${id} ${key}`, sources, make);
  const parts = replyParts(reply, inReply, ending);
  if (parts.length > 0) messages.push({ id, role: "assistant", parts });
  return messages;
}

/** A thread as the messages that `readMessage` takes. With a memo, a turn that has not changed is not read again. */
export function readThread(thread: readonly ThreadMessage[], ending: Ending, memo = noMemo): ChatMessage[] {
  const turns: Turn[] = [{ reply: [] }];
  for (const message of thread) {
    if (message.role === "user") turns.push({ user: message, reply: [] });
    else turns.at(-1)?.reply.push(message);
  }

  return turns.flatMap((turn, index) => {
    const name = turn.user?.id || String(index);
    const own = index === turns.length - 1 ? ending : {};
    return memo(name, listSources(turn, own), () => readTurn(turn, name, own, memo));
  });
}
