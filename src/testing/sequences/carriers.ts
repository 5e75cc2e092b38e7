import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport, jsonSchema, tool } from "ai";
import { createHistoryReader } from "../../chat/createHistoryReader.js";
import { createPageGuard } from "../../chat/pageTools/createPageGuard.js";
import { fullReader } from "../../read/reader.js";
import { guardedResponse } from "../../server/guardedResponse.js";
import { createChatGuard, stepsOf } from "../../server/index.js";
import { cutAfter } from "../cutAfter.js";
import { scriptedModel } from "../scriptedModel.js";

// Two ways to carry a conversation between a page and a guard. `plan(messages)` gives what one request meets:
// `{ options, policy, moves, run, onEnd, cut }`, where `cut` is `{ after, isNoticed, onCut }`.

const inputSchema = jsonSchema({ type: "object" });

/** The AI SDK on both sides. */
export function sdkChat(messages, plan) {
  async function fetch(_, { body, signal: abortSignal }) {
    const { messages } = JSON.parse(body);
    const { options, policy, moves, run, onEnd, cut } = plan(messages);
    const execute = (input, given) => run(input, { step: stepsOf(given), signal: given.abortSignal });
    const response = guardedResponse({
      ...{ ...options, abortSignal, onEnd },
      // Like some providers, it numbers its calls afresh in each reply.
      model: scriptedModel(() => moves.next().value),
      tools: { run: tool({ inputSchema, execute }) },
      // Without steps the SDK gives a tool no idempotency key, so a checker may have nothing to look up.
      effects: { run: policy.usesSteps ? policy : { ...policy, checkStatus: undefined } },
    });
    if (!cut) return response;
    async function onCut(reader) {
      cut.onCut();
      while (!cut.isNoticed && !(await reader.read()).done);
      await reader.cancel();
    }
    return cutAfter(response, cut.after, onCut, abortSignal);
  }
  return new Chat({ messages: structuredClone(messages), transport: new DefaultChatTransport({ fetch }) });
}

/** The guard with no framework, under the least that an agent loop and a page can be. It is many times quicker. */
export function plainChat(stored, plan, { inPage = false, id: chatId } = {}) {
  const pageGuard = createPageGuard();
  let connection;
  const chat = {
    messages: stored,
    stop: () => connection?.abort(),
    sendMessage({ text, parts = [{ type: "text", text }], metadata, messageId }) {
      const kept = messageId ? chat.messages.findIndex(({ id }) => id === messageId) : Infinity;
      return request([
        ...chat.messages.slice(0, kept),
        { id: messageId ?? crypto.randomUUID(), role: "user", parts, metadata },
      ]);
    },
    regenerate: () =>
      request(chat.messages.slice(0, chat.messages.findLastIndex(({ role }) => role === "user") + 1)),
  };

  async function request(messages) {
    Object.assign(chat, { messages, error: undefined });
    const { options, policy, moves, run, onEnd, cut } = plan(messages);
    const id = crypto.randomUUID();
    const parts = new Map();
    const server = new AbortController();
    const page = new AbortController();
    connection = page;
    page.signal.addEventListener("abort", () => cut?.isNoticed === false || server.abort());

    let chunks = 0;
    function send(key, part) {
      if (chunks++ === cut?.after && !page.signal.aborted) {
        cut.onCut();
        if (!page.signal.aborted) chat.error = new TypeError("network error");
        page.abort();
      }
      if (page.signal.aborted) return;
      parts.set(key, JSON.parse(JSON.stringify(part)));
      chat.messages = [...messages, { id, role: "assistant", parts: [...parts.values()] }];
    }

    const checkpoint = (key, data) => send(key, { type: "data-problem-checkpoint", data });
    const guard = createChatGuard(
      { ...options, tools: { run: inPage ? { effect: "write", external: true } : policy }, checkpoint },
      server.signal,
    );
    const { call } = await guard.opened;
    await guard.mark("open");
    let calls = call ? [["run", call.input, call.id]] : moves.next().value;
    for (let group = 0; calls && !server.signal.aborted; group++, calls = moves.next().value) {
      send(`step ${group}`, { type: "step-start" });
      const results = calls.map(async ([, input, toolCallId = `call_${group}_${parts.size}`], index) => {
        const part = {
          type: "tool-run",
          toolCallId,
          input,
          toolMetadata: {
            problem: { effect: "write", checkable: !inPage && !!policy.checkStatus, external: inPage },
          },
        };
        send(`${group} ${index}`, { ...part, state: "input-available" });
        if (inPage)
          return pageGuard({ toolCallId, input }, run, {
            id: chatId,
            readHistory: () => createHistoryReader()(chat.messages, true, { reader: fullReader }),
            answer: (output) => send(`${group} ${index}`, { ...part, state: "output-available", output }),
          });
        const output = await guard.run(
          { id: toolCallId, tool: "run", input, group, signal: server.signal },
          run,
        );
        send(`${group} ${index}`, { ...part, state: "output-available", output });
      });
      await Promise.all(results);
    }
    send("answer", { type: "text", text: "Answer." });
    await guard.mark("whole");
    onEnd();
  }
  return chat;
}
