import { AssistantRuntimeProvider, useLocalRuntime } from "@assistant-ui/react";
import { QueryClient } from "@tanstack/react-query";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { ThreadProblems } from "../../src/chat/assistant-ui/index.ts";
import { Mutator } from "../../src/query/Mutator.ts";
import { guardedResponse } from "../../src/server/guardedResponse.ts";
import { problemMiddleware } from "../../src/server/stacks/problemMiddleware.ts";

test("an older AI SDK is turned down by name", async () => {
  const onError = vi.fn();
  await guardedResponse({ chatId: "chat", messages: [], tools: {}, onError }).text();
  expect(onError.mock.calls[0][0].message).toContain("6.0.180 or later");
});

test("so is React Query 5.80, before anything is sent", async () => {
  const mutationFn = vi.fn();
  await expect(new Mutator(new QueryClient(), { effect: "write", mutationFn }).mutateAsync()).rejects.toThrow(
    "5.90 or later",
  );
  expect(mutationFn).not.toHaveBeenCalled();
});

function Thread() {
  const runtime = useLocalRuntime({ run() {} });
  return createElement(AssistantRuntimeProvider, { runtime }, createElement(ThreadProblems));
}

test("so is assistant-ui 0.14", () => {
  expect(() => renderToString(createElement(Thread))).toThrow("0.15.1 or later");
});

test("so is LangChain 0.3", () => {
  expect(problemMiddleware).toThrow("1.6.7 or later");
});
