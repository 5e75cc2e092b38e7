import { validateUIMessages } from "ai";
import { flushSync } from "react-dom";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { guardedResponse } from "../../server/guardedResponse.js";
import { memoryJournal } from "../../server/index.js";
import { listen } from "../../testing/listen.js";
import { open, openChat, until } from "../../testing/page.js";
import { ALICE, BOB, startBooks } from "../../testing/startBooks.js";
import { startChat, toolFor } from "../../testing/startChat.js";
import { problemFetch, problemMetadataSchema, useChatProblems } from "./index.js";

const UNANSWERED = [{ id: "first", role: "user", parts: [{ type: "text", text: "Pay Alice" }] }];
const pay = (input = ALICE) => ["pay", input];

/** React takes a few turns of the event loop to render and to run its effects. A person is never quicker. */
async function rendered() {
  for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
  await new Promise((resolve) => setTimeout(resolve, 5));
}

/** A chat whose server has forgotten everything before each request. */
async function start(...faults) {
  const books = await startBooks(...faults);
  const posted = [];
  const refusals = [];
  const session = await startChat({
    tools: { pay: toolFor(books.pay), invoice: toolFor(books.invoice) },
    effects: { pay: "write", invoice: "write" },
    async route(options) {
      posted.push(options.messages.at(-1));
      if (refusals.length > 0) return new Response(null, { status: refusals.shift() });
      await validateUIMessages({ messages: options.messages, metadataSchema: problemMetadataSchema });
      return guardedResponse({ ...options, journal: memoryJournal() });
    },
  });
  const page = openChat(session);
  await rendered();
  async function regenerate(...moves) {
    await rendered();
    session.script(...moves);
    return session.chat.regenerate();
  }
  return { books, session, page, posted, refusals, regenerate };
}

describe("after a restart", () => {
  test("a regenerated reply gets the earlier result, also in a page that was loaded since", async () => {
    const { books, session, page, regenerate } = await start();
    await session.say("Pay Alice", [pay()]);
    page.unmount();
    session.reload();
    const reloaded = openChat(session);
    await rendered();
    await regenerate([pay()]);
    expect(books.made()).toEqual(["payment alice"]);
    await until(() => expect(reloaded.text()).toMatch(/Already done.*pay_1/));
  });

  test("an edit that drops later replies asks before it writes in other words", async () => {
    const { books, session, page } = await start();
    await session.say("Hello");
    await session.say("Pay Alice", [pay()]);
    await rendered();
    session.script([pay(BOB)]);
    await session.chat.sendMessage({ text: "Pay", messageId: session.chat.messages[0].id });
    expect(books.made()).toEqual(["payment alice"]);
    await page.shows(/pay_1/);
    await page.press("Start a new one");
    expect(books.made()).toEqual(["payment alice", "payment bob"]);
  });

  test("Continue in a second tab repeats nothing", async () => {
    const { books, session, page } = await start({ kind: "invoice", status: 429 });
    await session.say("Invoice Alice", [["invoice", ALICE]]);
    const second = openChat(session, { chat: session.open() });
    await page.press("Continue with the rest");
    await rendered();
    await second.press("Continue with the rest");
    expect(books.made()).toEqual(["customer alice", "invoice alice 3"]);
    await second.showsNothingOpen();
  });

  test("trimming loses neither open work nor the write of a reply that is regenerated", async () => {
    const { books, session, page, regenerate } = await start({ kind: "invoice", status: 429 });
    await session.say("Invoice Bob", [["invoice", BOB]]);
    await session.say("Pay Alice", [pay()]);
    await rendered();
    session.chat.messages = session.chat.messages.slice(-2);
    await regenerate([pay()]);
    expect(books.made()).toEqual(["customer bob", "payment alice"]);
    await page.shows(/Create customer/);
  });

  test("a repeat of a write that was trimmed away is held, as it is when the journal is kept", async () => {
    const { books, session, page } = await start();
    await session.say("Pay Alice", [pay()]);
    await session.say("Thanks");
    await rendered();
    session.chat.messages = session.chat.messages.slice(-2);
    await session.say("Go on", [pay()]);
    await page.shows(/pay_1.*Do it again/);
    expect(books.made()).toEqual(["payment alice"]);
  });

  test("a message that was loaded and shown with no reply may have been answered unseen", async () => {
    const { books, session, regenerate } = await start();
    session.chat = session.open(UNANSWERED);
    const page = openChat(session);
    await regenerate([pay()]);
    await page.shows(/Did it go through/);
    expect(books.made()).toEqual([]);
  });

  test("an edit that clears the chat and sends a new first message repeats nothing", async () => {
    const { books, session } = await start();
    await session.say("Pay Alice", [pay()]);
    await rendered();
    flushSync(() => Object.assign(session.chat, { messages: [] }));
    await session.say("Please pay Alice", [pay()]);
    expect(books.made()).toEqual(["payment alice"]);
  });

  test.each([[[504]], [[504, 429]], [[429, 504]]])(
    "a message that was answered with %j is still in doubt",
    async (statuses) => {
      const { books, session, refusals, regenerate } = await start();
      refusals.push(...statuses);
      await session.say("Pay Alice");
      while (refusals.length > 0) await regenerate();
      await rendered();
      await session.say("Pay Alice", [pay()]);
      expect([books.made(), session.chat.status]).toEqual([[], "ready"]);
    },
  );

  test("a call that is approved in two tabs runs once", async () => {
    const { books, session } = await start();
    session.options.tools.pay.needsApproval = true;
    await session.say("Pay Alice", [pay()]);
    const second = session.open();
    openChat(session, { chat: second });
    const { id } = session.toolParts()[0].approval;
    for (const chat of [session.chat, second]) {
      await chat.addToolApprovalResponse({ id, approved: true });
      await chat.sendMessage();
      await rendered();
    }
    expect([books.made(), second.status]).toEqual([["payment alice"], "ready"]);
  });

  test("a reply that was cut and then regenerated asks whether its write went through", async () => {
    const { books, session, page, regenerate } = await start();
    async function onCut(reader) {
      while (!(await reader.read()).done);
    }
    session.cut = { after: 1, onCut };
    await session.say("Pay Alice", [pay()]);
    await until(() => expect(books.made()).toEqual(["payment alice"]));
    await regenerate([pay()]);
    expect(books.made()).toEqual(["payment alice"]);
    await page.shows(/alice@example.com.*Did it go through/);
  });

  test("a request that drops no write is sent as it was, and raises no doubt", async () => {
    const { books, session, page, posted, regenerate } = await start();
    await session.say("Pay Alice", [pay()]);
    await session.say("And Bob?");
    await regenerate([pay(BOB)]);
    expect(books.made()).toEqual(["payment alice", "payment bob"]);
    expect([posted.filter(({ metadata }) => metadata), page.cards()]).toEqual([[], []]);
  });
});

describe("a server that has forgotten the chat asks nothing", () => {
  test.each([1, 2, 3])("after the page has trimmed it to %i messages", async (count) => {
    const { books, session, page } = await start();
    await session.say("Pay Alice", [pay()]);
    await session.say("Pay Bob", [pay(BOB)]);
    await session.say("Thanks");
    await rendered();
    session.chat.messages = session.chat.messages.slice(-count);
    await session.say("Pay Carol", [pay({ email: "carol@example.com" })]);
    await rendered();
    expect([books.made(), page.cards()]).toEqual([["payment alice", "payment bob", "payment carol"], []]);
  });

  test("when the page loads a first message and asks for its reply at once", async () => {
    const { books, session } = await start();
    session.script([pay()]);
    session.chat = session.open(UNANSWERED);
    const page = openChat(session);
    await session.chat.regenerate();
    await rendered();
    expect([books.made(), page.cards()]).toEqual([["payment alice"], []]);
  });

  test("after the page has been cleared for a new conversation", async () => {
    const { books, session, page } = await start();
    await session.say("Pay Alice", [pay()]);
    await rendered();
    session.chat.messages = [];
    await rendered();
    await session.say("Pay Bob", [pay(BOB)]);
    await rendered();
    expect([books.made(), page.cards()]).toEqual([["payment alice", "payment bob"], []]);
  });

  test("after the page has been given another conversation's messages", async () => {
    const { books, session, page } = await start();
    const other = session.open([]);
    await other.sendMessage({ text: "Hello" });
    await session.say("Pay Alice", [pay()]);
    await rendered();
    session.chat.messages = other.messages;
    await session.say("Pay Bob", [pay(BOB)]);
    await rendered();
    expect([books.made(), page.cards()]).toEqual([["payment alice", "payment bob"], []]);
  });

  test("about messages that its route turned down", async () => {
    const { books, session, page, refusals } = await start();
    refusals.push(429, 500);
    for (const text of ["Pay Alice", "Hello?", "Pay Alice now"]) {
      await session.say(text, [pay()]);
      await rendered();
      session.chat.clearError();
      await rendered();
    }
    expect([books.made(), page.cards()]).toEqual([["payment alice"], []]);
  });

  test("in a tab that has loaded only the latest messages", async () => {
    const { books, session } = await start();
    await session.say("Pay Alice", [pay()]);
    await session.say("Thanks");
    const second = session.open(session.chat.messages.slice(-2));
    const page = openChat(session, { chat: second });
    await session.say("Bye");
    await rendered();
    session.script([pay(BOB)]);
    await second.sendMessage({ text: "Pay Bob" });
    await rendered();
    expect([books.made(), page.cards()]).toEqual([["payment alice", "payment bob"], []]);
  });
});

test.each([
  null,
  "x",
  { intents: [null, 1, { id: "a", steps: [] }], cut: [null, {}] },
  { intents: {}, cut: 1 },
  { intents: [{ id: "a", tool: { toString: 1 }, steps: [] }] },
])("a forged account of absent work, %j, is ignored", async (absent) => {
  const books = await startBooks();
  const session = await startChat({ tools: { pay: toolFor(books.pay) }, effects: { pay: "write" } });
  session.script([pay()]);
  await session.chat.sendMessage({ text: "Pay", metadata: { problem: { absent } } });
  expect([books.made(), session.logged]).toEqual([["payment alice"], []]);
});

test.each(["{not JSON", '{"a":1}\n{"b":2}', "null", '{"messages":{}}', '{"messages":[null],"message":"Hi"}'])(
  "the body %j is sent as it is",
  async (body) => {
    const echo = await listen(async (request) => new Response(await request.text()));
    const response = await problemFetch(echo, { method: "POST", body });
    expect(await response.text()).toBe(body);
  },
);

const Cards = ({ id }) => useChatProblems({ id, messages: [] }).chat ?? null;

describe("the channel to other tabs", () => {
  function replaceChannel(Channel) {
    const original = BroadcastChannel;
    vi.stubGlobal("BroadcastChannel", Channel);
    onTestFinished(() => void vi.stubGlobal("BroadcastChannel", original));
  }

  test("is not needed", async () => {
    replaceChannel(undefined);
    const { books, session, regenerate } = await start();
    await session.say("Pay Alice", [pay()]);
    await regenerate([pay()]);
    expect(books.made()).toEqual(["payment alice"]);
  });

  test("is opened only for a chat with an ID, and keeps no process alive", () => {
    const released = [];
    replaceChannel(
      class extends BroadcastChannel {
        unref = () => released.push(this.name);
      },
    );
    open(<Cards />);
    open(<Cards id="a" />);
    expect(released).toEqual(["problem-ui:a"]);
  });
});
