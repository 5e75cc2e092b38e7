import { expect, test, vi } from "vitest";
import { createChatGuard } from "./createChatGuard.js";

test("after Stop, a write that is still on its way is not checked", async () => {
  const checkStatus = vi.fn(() => ({ status: "not_started" }));
  const guard = createChatGuard({
    chatId: crypto.randomUUID(),
    messages: [{ id: "question", role: "user", parts: [] }],
    tools: { pay: { effect: "write", checkStatus } },
    checkpoint() {},
  });
  const stop = new AbortController();
  const ignoreStop = () => new Promise(() => stop.abort());
  const call = (id) => guard.run({ id, tool: "pay", input: {}, signal: stop.signal }, ignoreStop);

  const outputs = await Promise.all([call("first"), call("repeat")]);
  expect(outputs.map(({ problem }) => problem.outcome)).toEqual(["unknown", "unknown"]);
  expect(checkStatus).not.toHaveBeenCalled();
});
