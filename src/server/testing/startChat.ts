import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport, simulateReadableStream, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { z } from "zod";
import { problemFetch } from "../../chat/ai-sdk/problemFetch.js";
import { listen } from "../../recovery/testing/listen.js";
import { guardedResponse } from "../guardedResponse.js";
import { stepsOf } from "../stepsOf.js";

const usage = { inputTokens: { total: 0 }, outputTokens: { total: 0 } };
const finish = (unified) => ({ type: "finish", finishReason: { unified, raw: unified }, usage });

/** A model that makes the queued moves, each a list of `[tool, input]` or an error, and then answers. */
export function scriptedModel(moves, newId) {
  let count = 0;
  return new MockLanguageModelV4({
    async doStream() {
      const move = moves.shift();
      if (move instanceof Error) throw move;
      const calls = move?.map(([toolName, input]) => {
        return {
          type: "tool-call",
          toolCallId: newId?.() ?? `call_${count++}`,
          toolName,
          input: JSON.stringify(input),
        };
      });
      const text = [
        { type: "text-start", id: "t" },
        { type: "text-delta", id: "t", delta: "Answer." },
        { type: "text-end", id: "t" },
      ];
      const chunks = calls ? [...calls, finish("tool-calls")] : [...text, finish("stop")];
      return { stream: simulateReadableStream({ chunks }) };
    },
  });
}

export const sendInvoiceTool = (api) =>
  tool({
    inputSchema: z.object({
      customer: z.string(),
      email: z.string(),
      quantity: z.number(),
      dueDate: z.string(),
    }),
    execute: (input, options) => api.sendInvoice(input, stepsOf(options)),
  });

/** The SDK's real client and a real route, over HTTP. `route` replaces the guarded one. */
export async function startChat({ route, newId, fetch = problemFetch, chatOptions, ...options }) {
  const moves = [];
  const logged = [];
  const model = scriptedModel(moves, newId);
  const session = { model, moves, logged, sockets: [] };
  const api = await listen(async (request, { incoming }) => {
    session.sockets.push(incoming.socket);
    const { messages } = await request.json();
    const onError = (error, problem) => logged.push({ error, problem });
    return route ? route({ model, messages }) : guardedResponse({ model, messages, onError, ...options });
  });
  const open = (messages = []) =>
    new Chat({ messages, transport: new DefaultChatTransport({ api, fetch }), ...chatOptions });
  const toolParts = () =>
    session.chat.messages.flatMap(({ parts }) => parts.filter((part) => part.toolCallId));

  return Object.assign(session, {
    chat: open(),
    toolParts,
    outputs: () => toolParts().map(({ output }) => output),
    prompt: () => model.doStreamCalls.at(-1).prompt,
    toolsWereOff: () => !model.doStreamCalls.at(-1).tools?.length,
    reload() {
      session.chat = open(JSON.parse(JSON.stringify(session.chat.messages)));
    },
    say(text, ...next) {
      moves.splice(0, moves.length, ...next);
      return session.chat.sendMessage({ text });
    },
    choose(choice, ...next) {
      moves.splice(0, moves.length, ...next);
      const problem = { toolCallId: toolParts().at(-1)?.toolCallId, ...choice };
      return session.chat.sendMessage({ text: "A choice", metadata: { problem } });
    },
  });
}
