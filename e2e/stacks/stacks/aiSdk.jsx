import { createOpenAI } from "@ai-sdk/openai";
import { useChat } from "@ai-sdk/react";
import { ProblemView } from "problem-ui";
import { problemFetch, useChatProblems } from "problem-ui/ai-sdk";
import { guardedResponse } from "problem-ui/ai-sdk/server";
import { stepsOf } from "problem-ui/server";
import * as ai from "../../support/aiSdk.js";

export async function serve(guarded) {
  const { invoice, payment, provider, schema: inputSchema } = await import("../recipes/work.ts");
  const model = createOpenAI(provider).chat("scripted");
  const tools = {
    sendInvoice: ai.tool({ inputSchema, execute: (input, options) => invoice(input, stepsOf(options)) }),
    pay: ai.tool({ inputSchema, execute: payment }),
  };
  return async (request) => {
    const { id: chatId, messages } = await request.json();
    const effects = { sendInvoice: "write", pay: "write" };
    if (guarded)
      return guardedResponse({ chatId, model, messages, tools, effects, abortSignal: request.signal });
    const prompt = await ai.convertToModelMessages(messages);
    const result = ai.streamText({ model, tools, messages: prompt, stopWhen: ai.stepCountIs(20) });
    return result.toUIMessageStreamResponse({
      onError: (error) => error.message ?? error,
      redactToolErrors: false,
    });
  };
}

export function useExposedChat({ url, chatId, stored, expose }) {
  const chat = useChat({
    id: chatId,
    messages: stored,
    transport: new ai.DefaultChatTransport({ api: url, fetch: problemFetch }),
  });
  const { messages, stop, status } = chat;
  expose({
    chat,
    send: (text) => chat.sendMessage({ text }),
    stop,
    messages,
    isBusy: /submitted|streaming/.test(status),
  });
  return chat;
}

export function Page(props) {
  const chat = useExposedChat(props);
  const problems = useChatProblems(chat, props.options);
  const parts = chat.messages.flatMap(({ id, parts }) =>
    parts.map((part, index) => [`${id} ${index}`, part]),
  );
  return (
    <>
      {parts.map(([key, part]) => {
        const card = problems.of(part);
        if (card) return <ProblemView key={key} {...card} />;
        return ai.isToolUIPart(part) && <p key={key}>Called {ai.getToolName(part)}</p>;
      })}
      {problems.chat && <ProblemView {...problems.chat} />}
    </>
  );
}
