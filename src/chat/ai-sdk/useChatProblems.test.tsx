import { convertToModelMessages, createUIMessageStreamResponse, streamText, tool } from "ai";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { de } from "../../problem/locales/de.js";
import { open, Transcript, until } from "../../testing/page.js";
import { startChat } from "../../testing/startChat.js";
import { ProblemProvider } from "../../ui/index.js";
import { canRegenerate, readyToContinue } from "./index.js";

const toolOf = (execute) => tool({ inputSchema: z.looseObject({}), execute });
const refused = (status, body = {}) => Response.json(body, { status });
const call = (name, input = {}) => [name, input];
const never = () => new Promise(() => {});

/** A route that knows nothing of the kit. */
const plainRoute =
  (tools) =>
  async ({ model, messages }) => {
    const result = streamText({
      model,
      tools,
      messages: await convertToModelMessages(messages),
      stopWhen: () => false,
      onError() {},
    });
    return createUIMessageStreamResponse({
      stream: result.toUIMessageStream({ onError: (error) => error.message ?? error }),
    });
  };

function show(session, options, messages) {
  const view = { cards: [], history: [] };
  const onProblems = (_, cards) => {
    view.cards = cards;
    view.history.push(cards);
  };
  const page = open(
    <ProblemProvider messages={messages}>
      <Transcript chat={session.chat} options={options} onProblems={onProblems} />
    </ProblemProvider>,
  );
  return Object.assign(view, {
    text: page.text,
    expectStates: (...states) => until(() => expect(view.cards.map(({ state }) => state)).toEqual(states)),
    async press(label, ...moves) {
      const requests = session.sockets.length;
      session.moves.push(...moves);
      await page.press(label);
      await until(() =>
        expect([session.sockets.length, session.chat.status]).toEqual([requests + 1, "ready"]),
      );
    },
  });
}

describe("with no change on the server", () => {
  test("a tool that throws gets a card, and may have done anything", async () => {
    const move = toolOf(() => Promise.reject(new Error("The board is locked.")));
    const session = await startChat({ route: plainRoute({ move, log: toolOf(() => ({ id: "log_1" })) }) });
    const view = show(session);
    await session.say("Move it", [call("log")], [call("move")]);
    await view.expectStates("open");
    expect(view.cards[0].problem).toMatchObject({ outcome: "unknown", detail: "The board is locked." });
    expect(view.cards[0].problem.steps[0]).toEqual({ label: "Ran Log", status: "completed" });
  });

  test.each([
    ["a problem", { type: "about:blank", title: "Locked", status: 423, detail: "The board is locked." }],
    ["an MCP error", { isError: true, content: [{ type: "text", text: "The board is locked." }] }],
  ])("a tool that returns %s gets a quiet card that claims nothing", async (_, output) => {
    const session = await startChat({ route: plainRoute({ move: toolOf(() => output) }) });
    const view = show(session);
    await session.say("Move it", [call("move")]);
    await view.expectStates("open");
    expect(view.text()).toContain("The board is locked.");
    expect(view.text()).not.toMatch(/gone through|was changed|Try again|turned down/);
  });

  test("declared effects list what was created, leave reads out, and offer only a resume", async () => {
    const tools = {
      find: toolOf(() => ({ id: "x" })),
      create: toolOf(() => ({ id: "cus_1" })),
      mail: toolOf(() => ({ error: { code: "rate_limit_exceeded" } })),
    };
    const session = await startChat({ route: plainRoute(tools) });
    const view = show(session, { effects: { find: "read", create: "write", mail: "write" } });
    await session.say("Do it", [call("find")], [call("create")], [call("mail")]);
    await view.expectStates("open");
    expect(view.cards[0].problem.steps).toEqual([
      { label: "Create", status: "completed", id: "cus_1" },
      { label: "Mail", status: "failed" },
    ]);
    await view.press("Continue with the rest");
    expect(JSON.stringify(session.prompt())).toMatch(/cus_1.*Mail: Continue with the rest/);
  });

  test("a stopped write is unconfirmed, and the next message goes through", async () => {
    const session = await startChat({ route: plainRoute({ pay: toolOf(never) }) });
    const view = show(session);
    const reply = session.say("Pay", [call("pay")]);
    await vi.waitFor(() => expect(session.toolParts()).toMatchObject([{ state: "input-available" }]), 10_000);
    expect(view.cards).toEqual([]);
    await session.chat.stop();
    await reply;
    await view.expectStates("open");
    await view.press("It went through");
    await view.expectStates("resolved");
    expect(session.chat.error).toBeUndefined();
    expect(JSON.stringify(session.prompt())).toContain("Pay: It went through");
  });

  test("a tool that the page answers may wait, and a bad call never started", async () => {
    const tools = {
      ask: toolOf(),
      pay: tool({ inputSchema: z.object({ cents: z.number() }), execute: never }),
    };
    const session = await startChat({ route: plainRoute(tools) });
    const view = show(session, { pageTools: ["ask"] });
    await session.say("Pay", [call("pay", { cents: "ten" })], [call("ask")]);
    await view.expectStates("open");
    expect(view.cards[0].problem).toMatchObject({
      tool: "pay",
      outcome: "not_started",
      errors: [{ pointer: "/cents" }],
    });
  });

  test("an HTTP error keeps Retry-After, and its retry sends the message once more", async () => {
    const route = vi
      .fn(plainRoute({}))
      .mockReturnValueOnce(new Response(null, { status: 429, headers: { "retry-after-ms": "1" } }));
    const session = await startChat({ route });
    const view = show(session);
    await session.say("Hello");
    await view.expectStates("open");
    expect(view.cards[0].problem).toMatchObject({ kind: "rate_limited", retryAt: expect.any(String) });
    await vi.waitFor(() => expect(view.text()).toContain("try again now"), 10_000);
    await view.press("Try again");
    await view.expectStates();
    expect(session.chat.messages.map(({ role }) => role)).toEqual(["user", "assistant"]);
  });
});

describe("with the guard", () => {
  test("a choice is a localised message, no card is live meanwhile, and success resolves it", async () => {
    const execute = vi.fn().mockReturnValueOnce(refused(429)).mockReturnValue({ id: "pay_1" });
    const session = await startChat({
      tools: { pay: toolOf(execute) },
      effects: { pay: { effect: "write", operation: "Zahlung" } },
    });
    const view = show(session, {}, de);
    await session.say("Pay", [call("pay")]);
    await view.expectStates("open");
    view.history.length = 0;
    await view.press(de["action.retry"]);
    await view.expectStates("resolved");
    expect(view.history.flat().map(({ state }) => state)).toContain("blocked");
    expect(session.chat.messages[2]).toMatchObject({
      parts: [{ text: `Zahlung: ${de["action.retry"]}` }],
      metadata: { problem: { toolCallId: "call_0", action: "retry" } },
    });
  });

  test("a typed message makes old cards inert, except for an unsettled write", async () => {
    const tools = { pay: toolOf(() => refused(504)), find: toolOf(() => refused(404)) };
    const session = await startChat({ tools, effects: { pay: "write", find: "read" } });
    const view = show(session);
    await session.say("Do both", [call("find"), call("pay")]);
    await view.expectStates("open", "open");
    await session.say("Something else");
    await view.expectStates("past", "open");
    await view.press("It did not");
    await view.expectStates("past", "open");
    expect(view.cards[1].problem.outcome).toBe("not_started");
  });

  test("several failures make one open card, and restored history is the same but silent", async () => {
    const tools = {
      find: toolOf(() => refused(404)),
      add: toolOf(() => refused(403)),
      mail: toolOf(() => refused(429)),
    };
    const session = await startChat({ tools, effects: { find: "read", add: "write", mail: "write" } });
    const live = show(session);
    await session.say("Do all", [call("find"), call("add"), call("mail")]);
    await live.expectStates("past", "open", "past");
    session.reload();
    const restored = show(session);
    expect(restored.text()).toBe(live.text());
    expect([live, restored].map(({ cards }) => cards[1].announce)).toEqual([true, false]);
    expect(session.sockets).toHaveLength(1);
  });

  test("a provider's failure after a write continues without dropping it, also after a reload", async () => {
    const execute = vi.fn(() => ({ id: "cus_1" }));
    const session = await startChat({ tools: { create: toolOf(execute) }, effects: { create: "write" } });
    await session.say("Create", [call("create")], Object.assign(new Error("Busy"), { status: 429 }));
    expect(canRegenerate(session.chat.messages)).toBe(false);
    session.reload();
    const view = show(session);
    expect(view.cards[0].problem).toMatchObject({
      kind: "rate_limited",
      outcome: "partial",
      steps: [{ id: "cus_1" }, {}],
    });
    await view.press("Continue with the rest", [call("create")]);
    await view.expectStates("open");
    expect(view.cards[0].problem.notSent).toMatchObject({ reason: "repeat", earlier: [{ id: "cus_1" }] });
    expect(execute).toHaveBeenCalledOnce();
  });

  test("a failure is not resolved by the success of other work", async () => {
    const mail = toolOf(({ to }) => (to === "a@example.com" ? refused(429) : { id: "eml_1" }));
    const session = await startChat({ tools: { mail }, effects: { mail: "write" } });
    const view = show(session);
    await session.say(
      "Mail both",
      [call("mail", { to: "a@example.com" })],
      [call("mail", { to: "b@example.com" })],
    );
    await view.expectStates("past");
    expect(view.text()).toContain("The request limit was reached");
  });

  test("a check that settles nothing lets the person answer, whatever the model does next", async () => {
    const effects = { pay: { effect: "write", checkStatus: () => ({ status: "unknown" }) } };
    const session = await startChat({ tools: { pay: toolOf(() => refused(504)) }, effects });
    const view = show(session);
    await session.say("Pay", [call("pay")]);
    await view.expectStates("open");
    await view.press("Check status", [call("pay")]);
    await view.expectStates("open", "past");
    await view.press("It went through");
    await view.expectStates("resolved", "past");
  });

  test("a model that calls again while a write is in doubt adds no open card", async () => {
    const session = await startChat({
      tools: { pay: toolOf(() => refused(504)) },
      effects: { pay: "write" },
    });
    const view = show(session);
    await session.say("Pay", [call("pay")], [call("pay")]);
    await view.expectStates("open", "past");
  });

  test("a reply that was lost on the way is not simply asked for again", async () => {
    const session = await startChat({ route: () => new Response(null, { status: 502 }) });
    const view = show(session);
    await session.say("Pay");
    await view.expectStates("open");
    expect(view.cards[0].problem.outcome).toBe("unknown");
  });

  test("a denial is no error", async () => {
    const pay = tool({ inputSchema: z.object({}), execute: never, needsApproval: true });
    const session = await startChat({
      tools: { pay },
      chatOptions: { sendAutomaticallyWhen: readyToContinue },
    });
    const view = show(session);
    await session.say("Pay", [call("pay")]);
    await session.chat.addToolApprovalResponse({ id: session.toolParts()[0].approval.id, approved: false });
    await until(() => expect(session.chat.lastMessage.parts.at(-1)).toMatchObject({ state: "done" }));
    expect(view.history.flat()).toEqual([]);
  });

  test("a card keeps its identity while text streams", async () => {
    const session = await startChat({
      tools: { find: toolOf(() => refused(404)) },
      effects: { find: "read" },
    });
    const view = show(session);
    await session.say("Find", [call("find")]);
    await view.expectStates("open");
    const [card] = view.cards;
    const renders = view.history.length;
    const [question, reply] = session.chat.messages;
    session.chat.messages = [
      question,
      { ...reply, parts: [...reply.parts.map((part) => ({ ...part })), { type: "text", text: "More" }] },
    ];
    await vi.waitFor(() => expect(view.history.length).toBeGreaterThan(renders));
    expect(view.cards[0]).toBe(card);
  });
});

describe("conditions", () => {
  const reply = (...parts) => [{ role: "assistant", parts: [{ type: "step-start" }, ...parts] }];
  const part = (state, more) => ({ type: "tool-a", toolCallId: "1", state, input: {}, ...more });
  const read = { toolMetadata: { problem: { effect: "read" } } };

  test.each([
    ["text", reply({ type: "text" }), true, false],
    ["a read", reply(part("output-available", { output: 1, ...read })), true, true],
    ["a tool with no declared effect", reply(part("output-available", { output: 1 })), false, true],
    ["a call with no result", reply(part("input-available")), false, false],
    ["a thrown error", reply(part("output-error", { errorText: "No" })), false, false],
    [
      "a returned failure",
      reply(part("output-available", { output: { isError: true, content: [] } })),
      false,
      false,
    ],
    ["a request for approval", reply(part("approval-requested")), true, false],
  ])("after %s", (_, messages, regenerate, send) => {
    expect([canRegenerate(messages), readyToContinue({ messages })]).toEqual([regenerate, send]);
  });
});
