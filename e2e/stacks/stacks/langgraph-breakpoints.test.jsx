import { createAgent } from "langchain";
import { problemMiddleware } from "problem-ui/langgraph/server";
import { describe, expect, test } from "vitest";
import { until } from "../../../src/testing/page.tsx";
import { ALICE, heldInvoice, startChat } from "../conformance.jsx";
import { NewerPage, Page } from "./langGraph.jsx";
import { serveGraph } from "./langGraphDevServer.js";

const { model, tools } = await import("../recipes/langgraph/app.ts");

/** Longer than the page waits to hear why a run ended. */
const pastTheWait = () => new Promise((resolve) => setTimeout(resolve, 2200));

describe.each([
  ["the SDK's hook", Page],
  ["@langchain/react", NewerPage],
])("a static breakpoint in %s", (_hook, Page) => {
  async function pause(breakpoints, options) {
    function serve(guarded) {
      const middleware = guarded ? [problemMiddleware({ effects: { pay: "write" } })] : [];
      const agent = createAgent({ model, tools, middleware });
      Object.assign(agent.graph, breakpoints);
      return serveGraph(agent);
    }
    const chat = await startChat({ serve, Page }, options);
    await chat.client.stream.client.threads.create({ threadId: chat.id });
    await chat.reload();
    await chat.say("Pay Alice", [["pay", ALICE]]);
    return chat;
  }
  const BEFORE = { interruptBefore: ["tools"] };

  test.each([
    ["before a guarded tool", BEFORE, true],
    ["before an unguarded tool", BEFORE, false],
    ["after a tool", { interruptAfter: ["tools"] }, true],
  ])("%s has no card, even after a reload", async (_where, breakpoints, guarded) => {
    const chat = await pause(breakpoints, { guarded });
    expect(chat.page.text()).toBe("Called pay");
    await chat.reload();
    await pastTheWait();
    expect(chat.page.text()).toBe("Called pay");
    await chat.client.stream.submit(null);
    await chat.idle();
    expect([chat.page.text(), chat.books.made()]).toEqual(["Called pay", ["payment alice"]]);
  });

  test("does not hide a write that is stopped after it", async () => {
    const chat = await pause(BEFORE, { faults: [{ ...heldInvoice(), kind: "payment" }] });
    void chat.client.stream.submit(null);
    await until(() => expect(chat.books.records).toHaveLength(1));
    await chat.client.stop();
    await chat.page.shows(/Check status/);
    await chat.reload();
    await chat.page.shows(/Check status/);
  });
});
