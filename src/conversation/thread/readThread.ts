import { type Memo, noMemo } from "../createMemo.js";
import type { ChatMessage } from "../protocol.js";
import { type Ending, replyParts } from "./replyParts.js";
import type { ThreadMessage } from "./thread.js";

/** A thread as the messages that `readMessage` takes. */
export function readThread(thread: readonly ThreadMessage[], ending: Ending, memo = noMemo): ChatMessage[] {
  const turns: { user?: ThreadMessage & { role: "user" }; reply: ThreadMessage[] }[] = [{ reply: [] }];
  for (const message of thread) {
    if (message.role === "user") turns.push({ user: message, reply: [] });
    else turns.at(-1)?.reply.push(message);
  }

  return turns.flatMap(({ user, reply }, index) => {
    const messages: ChatMessage[] = [];
    if (user) messages.push({ id: user.id, role: "user", metadata: { problem: user.choice }, parts: [] });
    // Named after the question, since page and server may split a reply into different messages.
    const id = `reply to ${user?.id || index}`;
    const inReply: Memo = (key, sources, make) => memo(`${id} ${key}`, sources, make);
    const parts = replyParts(reply, inReply, index === turns.length - 1 ? ending : {});
    if (parts.length > 0) messages.push({ id, role: "assistant", parts });
    return messages;
  });
}
