import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport, tool } from "ai";
import { z } from "zod";
import { problemFetch } from "../chat/ai-sdk/index.js";
import { guardedResponse } from "../server/guardedResponse.js";
import { stepsOf } from "../server/stepsOf.js";
import { cutAfter } from "./cutAfter.js";
import { listen } from "./listen.js";
import { scriptedModel } from "./scriptedModel.js";

/** A tool for a function that is written as a hook's `mutationFn` would be. */
export const toolFor = (run, more) =>
  tool({
    inputSchema: z.looseObject({}),
    execute: (input, options) => run(input, { step: stepsOf(options), signal: options.abortSignal }),
    ...more,
  });

/** The SDK's real client and a real route, over HTTP. `route` replaces the guarded one. */
export async function startChat({ route, newId, chatOptions, messages: stored, ...options }) {
  const moves = [];
  const logged = [];
  const model = scriptedModel(() => moves.shift(), newId);
  const onError = (error, problem) => logged.push({ error, problem });
  const session = {
    model,
    moves,
    logged,
    sockets: [],
    options: { chatId: crypto.randomUUID(), onError, ...options },
  };
  const api = await listen(async (request, { incoming }) => {
    session.sockets.push(incoming.socket);
    const { messages } = await request.json();
    return (route ?? guardedResponse)({ ...session.options, model, messages });
  });

  async function fetch(...request) {
    const { cut } = session;
    session.cut = undefined;
    const response = await problemFetch(...request);
    return cut ? cutAfter(response, cut.after, cut.onCut) : response;
  }
  /** Another tab, or this one after a reload. */
  const open = (messages = session.chat.messages) =>
    new Chat({
      id: session.options.chatId,
      messages: JSON.parse(JSON.stringify(messages)),
      transport: new DefaultChatTransport({ api, fetch }),
      ...chatOptions,
    });
  const toolParts = () =>
    session.chat.messages.flatMap(({ parts }) => parts.filter((part) => part.toolCallId));
  const script = (...next) => moves.splice(0, moves.length, ...next);

  return Object.assign(session, {
    api,
    chat: open(stored ?? []),
    open,
    script,
    toolParts,
    outputs: () => toolParts().map(({ output }) => output),
    prompt: () => model.doStreamCalls.at(-1).prompt,
    /** The tool results in the model's last prompt. */
    results: () =>
      session
        .prompt()
        .flatMap(({ role, content }) => (role === "tool" ? content.map(({ output }) => output) : [])),
    toolsWereOff: () => !model.doStreamCalls.at(-1).tools?.length,
    reload() {
      session.chat = open();
    },
    say(text, ...next) {
      script(...next);
      return session.chat.sendMessage({ text });
    },
    choose(choice, ...next) {
      script(...next);
      const problem = { toolCallId: toolParts().at(-1)?.toolCallId, ...choice };
      return session.chat.sendMessage({ text: "A choice", metadata: { problem } });
    },
  });
}
