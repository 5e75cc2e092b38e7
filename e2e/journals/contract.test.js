import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { ALICE, startBooks } from "../../src/testing/startBooks.ts";
import { connect } from "./connect.js";
import { startPostgres, startRedis } from "./databases.js";

const ALICE_ONCE = ["customer alice", "invoice alice 3"];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function startServer(url = "") {
  const child = fork(join(import.meta.dirname, "chatServer.js"), [url], { execArgv: [] });
  onTestFinished(() => child.kill("SIGKILL"));
  const [port] = await once(child, "message");
  return { api: `http://127.0.0.1:${port}`, kill: () => child.kill("SIGKILL") };
}

function openTab(id, { api }, books, messages = []) {
  const chat = new Chat({
    id,
    messages: structuredClone(messages),
    transport: new DefaultChatTransport({ api, body: { books: books.url } }),
  });
  const copies = () =>
    chat.messages.flatMap(({ parts }) =>
      parts.filter(({ data }) => data?.intent).map(({ data }) => data.intent),
    );
  return {
    chat,
    intent: () => copies().reduce((newest, copy) => (copy.revision >= newest.revision ? copy : newest)),
    output: () => chat.messages.flatMap(({ parts }) => parts).findLast(({ output }) => output)?.output,
    invoice: () => chat.sendMessage({ text: "Invoice Alice" }, { body: { moves: [[["invoice", ALICE]]] } }),
    choose({ id: intentId, revision }, choice) {
      return chat.sendMessage({ text: "A choice", metadata: { problem: { intentId, revision, ...choice } } });
    },
  };
}

describe.each([
  ["memory", () => undefined],
  ["PostgreSQL", startPostgres],
  ["Redis", startRedis],
])("a journal in %s", (name, startDatabase) => {
  const isShared = name !== "memory";
  let database;
  beforeAll(async () => {
    database = await startDatabase();
  });
  afterAll(() => database?.remove());

  async function open(options) {
    const { journal, close } = await connect(database?.url, options);
    onTestFinished(close);
    return journal;
  }

  test("gives each position to exactly one of many writers, from the very first", async () => {
    const first = await open();
    const journals = [first, isShared ? await open() : first];
    for (let count = 0; count < 5; count++) {
      const writers = Array.from({ length: 8 }, (_, writer) =>
        journals[writer % 2].append("race", count, `by ${writer}`, "open"),
      );
      const won = await Promise.all(writers);
      expect(won.filter(Boolean)).toHaveLength(1);
      expect(await first.read("race", count)).toEqual([`by ${won.indexOf(true)}`]);
    }
  });

  test("keeps entries in order and chats apart, and refuses a wrong count", async () => {
    const journal = await open();
    const entries = Array.from({ length: 12 }, (_, count) =>
      JSON.stringify([count, "請求書 '\u0000", "x".repeat(count * 20_000)]),
    );
    for (const [count, entry] of entries.entries()) await journal.append("a", count, entry, "open");
    const wrong = [
      journal.append("a", 11, "old", "open"),
      journal.append("a", 13, "early", "open"),
      journal.append("a*", 3, "gone", "open"),
    ];
    expect(await Promise.all(wrong)).toEqual([false, false, false]);
    expect(await Promise.all([journal.read("a", 0), journal.read("a", 10), journal.read("a*", 0)])).toEqual([
      entries,
      entries.slice(10),
      [],
    ]);
    await journal.delete("a");
    expect([await journal.read("a", 0), await journal.append("a", 0, "anew", "open")]).toEqual([[], true]);
  });

  test("expires a chat as a whole, after its last entry", async () => {
    const journal = await open({ ttlMs: 1500 });
    await journal.append("old", 0, "first", "open");
    await journal.append("live", 0, "first", "open");
    for (let count = 1; count <= 5; count++) {
      await pause(400);
      await journal.append("live", count, "more", "open");
    }
    await vi.waitFor(async () => expect(await journal.read("old", 0)).toEqual([]));
    expect(await journal.read("live", 0)).toHaveLength(6);
  });

  test("when two servers race for one Continue, exactly one sends", async () => {
    const first = await startServer(database?.url);
    // A journal in memory is shared only within its process.
    const servers = [first, isShared ? await startServer(database.url) : first];
    for (let round = 0; round < 10; round++) {
      const books = await startBooks({ kind: "invoice", status: 429 });
      const tab = openTab(`race ${round}`, first, books);
      await tab.invoice();
      const tabs = servers.map((server) => openTab(`race ${round}`, server, books, tab.chat.messages));
      await Promise.all(tabs.map((each) => each.choose(tab.intent(), { action: "resume" })));
      expect([books.made(), books.requests.length]).toEqual([ALICE_ONCE, 3]);
    }
  });

  test("when a server is killed in mid-write, another shows an unknown step", async () => {
    const books = await startBooks({ kind: "invoice", until: new Promise(() => {}) });
    const [doomed, survivor] = await Promise.all([startServer(database?.url), startServer(database?.url)]);
    const tab = openTab("killed", doomed, books);
    const reply = tab.invoice();
    await vi.waitFor(
      () =>
        expect([books.records.length, JSON.stringify(tab.chat.messages)]).toEqual([
          2,
          expect.stringContaining("Send invoice"),
        ]),
      20_000,
    );
    doomed.kill();
    await reply;

    // A shared journal needs no transcript. It waits for the dead server's lease to lapse.
    const next = openTab("killed", survivor, books, isShared ? [] : tab.chat.messages);
    await next.invoice();
    const { outcome, steps } = next.output().problem;
    expect([outcome, steps.map(({ status, id }) => id ?? status), books.made()]).toEqual([
      "unknown",
      ["cus_1", "unknown"],
      ALICE_ONCE,
    ]);
  });

  test.runIf(isShared)("while the database is down no write starts, and afterwards it does", async () => {
    const books = await startBooks();
    const tab = openTab("down", await startServer(database.url), books);
    await database.stop();
    await tab.invoice().finally(database.start);
    expect([tab.output().problem, books.requests]).toMatchObject([
      { code: "client_not_saved", outcome: "not_started" },
      [],
    ]);
    await tab.invoice();
    expect(books.made()).toEqual(ALICE_ONCE);
  });
});
