import { createChatGuard } from "../dist/server/index.js";

const toolMetadata = { problem: { effect: "write" } };

export const question = (id) => ({
  id,
  role: "user",
  parts: [{ type: "text", text: "Send the next invoice." }],
});

/** The guard's own reply to one message: a write, of which every tenth is turned down. */
async function replyTo(message, index, entries) {
  const checkpoints = new Map();
  const guard = createChatGuard({
    chatId: "chat",
    journal: { read: async () => [], append: async (_chatId, _count, entry) => entries.push(entry) > 0 },
    messages: [message],
    tools: { send: { effect: "write" } },
    checkpoint: (id, data) => checkpoints.set(id, { type: "data-problem-checkpoint", id, data }),
    onError() {},
  });
  const [toolCallId, input] = [`call_${index}`, { index }];
  const send = () => (index % 10 === 9 ? Promise.reject({ status: 429 }) : { id: `inv_${index}` });
  const output = await guard.run({ id: toolCallId, tool: "send", input }, send);
  await guard.mark("whole");
  const call = { type: "tool-send", toolCallId, state: "output-available", input, output, toolMetadata };
  const parts = [
    { type: "step-start" },
    call,
    ...checkpoints.values(),
    { type: "text", text: "Here you are." },
  ];
  return { id: `reply_${index}`, role: "assistant", parts };
}

/** A guarded conversation of this many messages, as it is stored, and its journal's entries. */
export async function conversation(length) {
  const [messages, entries] = [[], []];
  for (let index = 0; index < length / 2; index++) {
    const message = question(`message_${index}`);
    messages.push(message, await replyTo(message, index, entries));
  }
  return { messages: JSON.parse(JSON.stringify(messages)), entries };
}
