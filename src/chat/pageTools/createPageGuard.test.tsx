import { expect, test, vi } from "vitest";
import { fullReader } from "../../read/reader.js";
import { openChat, until } from "../../testing/page.js";
import { ALICE, BOB, startBooks } from "../../testing/startBooks.js";
import { startChat, toolFor } from "../../testing/startChat.js";
import { readyToContinue } from "../ai-sdk/index.js";
import { createHistoryReader } from "../createHistoryReader.js";
import { createPageGuard } from "./createPageGuard.js";

const pay = (input = ALICE) => ["pay", input];
const invoice = (input = ALICE) => ["invoice", input];

async function start(...faults) {
  const books = await startBooks(...faults);
  const inPage = toolFor(undefined, { execute: undefined });
  const tabs = [];
  const session = await startChat({
    tools: { pay: inPage, invoice: inPage, look: inPage },
    effects: { pay: "write", invoice: "write", look: "read" },
    chatOptions: {
      onToolCall: ({ toolCall }) => tabs.at(-1).runTool(toolCall, books[toolCall.toolName]),
      sendAutomaticallyWhen: readyToContinue,
    },
  });
  tabs.push(openChat(session));

  /** Waits until every call has its output, and nothing more is on its way. */
  async function settled() {
    await until(() => {
      expect(session.outputs()).not.toContain(undefined);
      expect([session.chat.status, readyToContinue(session.chat)]).toEqual(["ready", false]);
    });
  }
  return {
    books,
    session,
    page: () => tabs.at(-1),
    last: () => session.outputs().at(-1),
    say: (...turn) => session.say(...turn).then(settled),
    press: (label, ...moves) => tabs.at(-1).press(label, { moves }).then(settled),
    regenerate(...moves) {
      session.script(...moves);
      return session.chat.regenerate().then(settled);
    },
    openTab(messages) {
      session.chat = session.open(messages);
      tabs.push(openChat(session));
    },
  };
}

test("a write is not run twice, nor while it is in doubt", async () => {
  const { books, say, press, last } = await start({ kind: "payment", status: 504 });
  await say("Pay", [pay(), pay()]);
  await say("Pay", [pay()]);
  expect(books.requests).toHaveLength(1);
  await press("It did not");
  await press("Try again", [pay()]);
  expect(books.made()).toEqual(["payment alice"]);
  expect(last().problem.notSent.reason).toBe("repeat");
});

test("a regenerated reply gets the earlier result, however often it is regenerated", async () => {
  const { books, say, regenerate, page } = await start();
  await say("Pay Alice", [pay()]);
  await regenerate([pay()]);
  await regenerate([pay()]);
  expect(books.made()).toEqual(["payment alice"]);
  await until(() =>
    expect(page().cards()).toEqual([expect.stringMatching(/^resolved: Already done.*pay_1/)]),
  );
});

test("a regenerated reply in other words is asked about once, with the earlier ID", async () => {
  const { books, say, press, regenerate, page } = await start();
  await say("Pay", [pay()]);
  await regenerate([pay(BOB)]);
  await page().shows(/pay_1/);
  expect(books.made()).toEqual(["payment alice"]);
  await press("Start a new one");
  await say("And Carol", [pay({ email: "carol@example.com" })]);
  expect(books.made()).toEqual(["payment alice", "payment bob", "payment carol"]);
});

test("half-done work from a dropped reply is continued, and is then no rival to the next", async () => {
  const { books, say, regenerate } = await start({ kind: "invoice", status: 429 });
  await say("Invoice Alice", [invoice()]);
  await regenerate([invoice()]);
  await say("Now Bob", [invoice(BOB)]);
  await say("Alice once more", [invoice()]);
  expect(books.made().filter((made) => made.startsWith("invoice"))).toEqual([
    "invoice alice 3",
    "invoice bob 3",
    "invoice alice 3",
  ]);
  expect(books.records).toHaveLength(6);
});

test("a write that is in doubt in one tab is asked about in another", async () => {
  const { books, say, press, openTab, page } = await start({ kind: "payment", status: 504 });
  await say("Pay Alice", [pay()]);
  openTab([]);
  await say("Pay Alice", [pay()]);
  await page().shows(/alice@example.com.*Did it go through/);
  expect(books.requests).toHaveLength(1);
  await press("It did not");
  await press("Try again");
  expect(books.made()).toEqual(["payment alice"]);
});

test("Continue in a tab that is out of date sends nothing", async () => {
  const { books, session, say, press, openTab, last } = await start({ kind: "invoice", status: 429 });
  await say("Invoice Alice", [invoice()]);
  const stale = session.chat.messages;
  await press("Continue with the rest");
  openTab(stale);
  await press("Continue with the rest");
  expect(books.made()).toEqual(["customer alice", "invoice alice 3"]);
  expect(last().problem.notSent).toMatchObject({ reason: "earlier" });
});

test("while nothing fails, each request runs, also after the history is trimmed", async () => {
  const { books, session, say, openTab } = await start();
  for (const input of [ALICE, BOB, ALICE]) await say("Pay", [pay(input)]);
  openTab(session.chat.messages.slice(-2));
  await say("Pay Carol", [pay({ email: "carol@example.com" })]);
  expect(books.made()).toEqual(["payment alice", "payment bob", "payment alice", "payment carol"]);
});

test("a tool that the person never answers holds up no later reply", async () => {
  const { books, session } = await start();
  books.invoice = () => new Promise(() => {});
  await session.say("Invoice Alice", [invoice()]);
  await session.say("Pay Bob instead", [pay(BOB)]);
  await until(() => expect(books.made()).toEqual(["payment bob"]));
});

test("reads that are called side by side run side by side", async () => {
  const { books, session } = await start();
  const begun = [];
  books.look = (input) => new Promise(() => begun.push(input));
  await session.say("Look them up", [
    ["look", ALICE],
    ["look", BOB],
  ]);
  await until(() => expect(begun).toEqual([ALICE, BOB]));
});

test("a regenerated reply gets what the tool returned", async () => {
  const { say, regenerate, last } = await start();
  await say("Invoice Alice", [invoice()]);
  await regenerate([invoice()]);
  expect(last()).toMatchObject({ refused: true, result: { id: "inv_2" } });
});

test("a page tool that the route has not named is reported, and still runs", async () => {
  const complain = vi.spyOn(console, "error").mockImplementation(() => {});
  const part = { type: "tool-add", toolCallId: "call", state: "input-available", input: {} };
  const messages = [{ id: "reply", role: "assistant", parts: [part] }];
  const answer = vi.fn();
  const readHistory = () => createHistoryReader()(messages, true, { reader: fullReader });
  await createPageGuard()(part, () => "added", { readHistory, answer });
  expect([complain.mock.calls, answer.mock.calls]).toEqual([
    [[expect.stringContaining("pageTools")]],
    [["added"]],
  ]);
  complain.mockRestore();
});
