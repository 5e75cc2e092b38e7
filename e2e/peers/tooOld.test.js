import { QueryClient } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { Mutator } from "../../src/query/Mutator.ts";
import { guardedResponse } from "../../src/server/guardedResponse.ts";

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
