import { chat, chatParamsFromRequest, toServerSentEventsResponse } from "@tanstack/ai";
import { fetchServerSentEvents, useChat } from "@tanstack/ai-react";
import { describeStack } from "../conformance.jsx";
import { Transcript } from "../recipes/tanstack-ai/Transcript.tsx";

async function serve(guarded) {
  const { adapter, tools } = await import("../recipes/tanstack-ai/app.ts");
  const { reply } = await import("../recipes/tanstack-ai/route.ts");
  if (guarded) return (request) => reply(request, "user");
  return async (request) => {
    const { messages, threadId, runId } = await chatParamsFromRequest(request);
    return toServerSentEventsResponse(chat({ adapter, tools, messages, threadId, runId }));
  };
}

function Page({ url, chatId, stored, expose }) {
  const chat = useChat({ connection: fetchServerSentEvents(url), threadId: chatId, initialMessages: stored });
  expose({ send: chat.sendMessage, stop: chat.stop, messages: chat.messages, isBusy: chat.isLoading });
  return <Transcript chat={chat} />;
}

describeStack({ serve, Page });
