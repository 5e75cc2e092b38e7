import { describe, expect, test, vi } from "vitest";
import chats from "../../testing/format1/chats.json";
import { openChat, until } from "../../testing/page.js";
import { ALICE, BOB, startBooks } from "../../testing/startBooks.js";
import { startChat, toolFor } from "../../testing/startChat.js";
import { INVOICE, startInvoicing } from "../../testing/startInvoicing.js";
import { memoryJournal } from "../index.js";

const invoice = (input = ALICE) => ["invoice", input];
const pay = (input = ALICE) => ["pay", input];
const limited = (kind) => ({ kind, status: 429 });
const ALICE_ONCE = ["customer alice", "invoice alice 3"];
const CONTINUE = "Continue with the rest";

async function start(faults = [], policy = {}, options = {}) {
  const books = await startBooks(...faults);
  const write = { effect: "write", ...policy };
  const session = await startChat({
    tools: { invoice: toolFor(books.invoice), pay: toolFor(books.pay) },
    effects: { invoice: write, pay: write },
    journal: memoryJournal(),
    ...options,
  });
  return { books, session, page: openChat(session) };
}

/** A request that the API holds, once it has landed, until `release` is called. */
function held(kind) {
  const fault = { kind, lands: true };
  fault.until = new Promise((release) => Object.assign(fault, { release }));
  return fault;
}

describe("the wrong record", () => {
  test("Bob is asked about after “Change the values”, and three messages later", async () => {
    const { books, session, page } = await start();
    await session.say("Invoice Alice", [invoice({ ...ALICE, days: 0 })]);
    await page.press("Change the values", { moves: [[invoice(BOB)]] });
    await page.press("Don’t send it");
    for (const text of ["Hello", "Thanks", "Now Bob"])
      await session.say(text, ...(text === "Now Bob" ? [[invoice({ ...BOB, days: 1 })]] : []));
    expect(books.made()).toEqual(["customer alice"]);
    expect(session.results().at(-1)).toMatchObject({
      type: "error-json",
      value: { outcome: "not_started", earlierIds: ["cus_1"] },
    });
  });

  test("with an identity, Bob's cut call never takes Alice's customer", async () => {
    for (let after = 1; after < 12; after++) {
      const { books, session } = await start([limited("invoice")], { identity: ({ email }) => email });
      await session.say("Invoice Alice", [invoice()]);
      session.cut = { after };
      await session.say("Invoice Bob", [invoice(BOB)]);
      await session.say("Try again", [invoice(BOB)]);
      expect(books.made().filter((record) => record.includes("alice"))).toEqual(["customer alice"]);
      expect(new Set(books.made()).size).toBe(books.records.length);
    }
  });
});

describe("twice", () => {
  test.each([
    ["the same server", () => {}],
    [
      "a server that has lost its memory",
      (session) => Object.assign(session.options, { journal: memoryJournal() }),
    ],
  ])(
    "a reply that is cut at any chunk leaves a card, and “try again” at %s repeats nothing",
    async (_, between) => {
      let cuts = 0;
      for (let after = 0; ; after++) {
        const { books, session, page } = await start();
        let ended;
        session.options.onEnd = () => (ended = true);
        session.cut = {
          after,
          onCut: async (reader) => {
            while (!(await reader.read()).done);
          },
        };
        await session.say("Invoice Alice", [invoice()]);
        await until(() => expect(ended).toBe(true));
        if (JSON.stringify(session.chat.messages).includes('"whole"')) break;
        cuts++;
        await until(() => expect(page.cards()).not.toEqual([]));
        between(session);
        await session.say("Try again", [invoice()]);
        expect(books.made()).toEqual(ALICE_ONCE);
        expect(session.outputs().at(-1)).toHaveProperty("problem");
        page.unmount();
      }
      expect(cuts).toBeGreaterThan(15);
    },
  );

  test("Stop before the page hears of the call leaves a card, which is answered from the journal", async () => {
    const { books, session, page } = await start();
    session.cut = {
      after: 0,
      async onCut(reader) {
        while (!(await reader.read()).done);
        void session.chat.stop();
      },
    };
    await session.say("Pay Alice", [pay()]);
    await page.press("Check status", { moves: [[pay()]] });
    expect(books.made()).toEqual(["payment alice"]);
    await until(() =>
      expect(page.cards()).toEqual([
        expect.stringMatching(/^resolved: It went through.*pay_1/),
        expect.stringMatching(/^past: This was not sent/),
      ]),
    );
    expect(JSON.stringify(session.prompt())).toContain("pay_1");
  });

  test("a stopped reply that had done nothing says so, and can be tried again", async () => {
    const { books, session, page } = await start();
    session.cut = { after: 3 };
    await session.say("Pay Alice");
    await page.press("Check status");
    await page.shows(/Nothing was changed/);
    await page.press("Try again", { moves: [[pay()]] });
    expect([books.made(), page.cards()]).toEqual([["payment alice"], []]);
  });

  test("when the reply to Continue is lost, the old button goes", async () => {
    const { books, session, page } = await start([limited("invoice")]);
    await session.say("Invoice Alice", [invoice()]);
    session.cut = {
      after: 0,
      onCut: async (reader) => {
        while (!(await reader.read()).done);
      },
    };
    await page.press(CONTINUE);
    await until(() => expect(page.buttons()).toEqual(["Check status", "Copy for support"]));
    await page.press("Check status");
    await page.showsNothingOpen();
    expect(books.made()).toEqual(ALICE_ONCE);
  });

  test("Continue in two tabs, at once and later, sends once", async () => {
    const { books, session, page } = await start([limited("invoice")]);
    await session.say("Invoice Alice", [invoice()]);
    const [second, third] = [1, 2].map(() => openChat(session, { chat: session.open() }));
    await Promise.all([page, second].map((tab) => tab.press(CONTINUE)));
    await third.press(CONTINUE);
    for (const tab of [page, second, third]) await tab.showsNothingOpen();
    expect(books.requests.map(({ kind }) => kind)).toEqual(["customer", "invoice", "invoice"]);
  });

  const AGAIN = {
    "the same request twice": (session) => session.open(session.chat.messages.slice(0, 1)).sendMessage(),
    regenerate: ({ chat }) => chat.regenerate(),
    "an edit": ({ chat }) => chat.sendMessage({ text: "Invoice her", messageId: chat.messages[0].id }),
    "another tab": (session) => session.open([]).sendMessage({ text: "Invoice Alice" }),
  };
  test.each(Object.keys(AGAIN))(
    "%s gets the earlier result, and a changed call is asked about",
    async (way) => {
      const { books, session } = await start();
      await session.say("Invoice Alice", [invoice()]);
      session.script([invoice()]);
      await AGAIN[way](session);
      expect(session.results().at(-1).value).toMatchObject({
        problem: { outcome: "completed", refused: expect.any(String) },
        result: { id: "inv_2" },
      });
      session.script([invoice({ ...ALICE, days: 4 })]);
      await AGAIN[way](session);
      expect(session.results().at(-1).value.next).toMatch(/not sent.*being asked/);
      expect(books.made()).toEqual(ALICE_ONCE);
    },
  );

  test("work that an edit hides comes back with its IDs, and with no failure made up", async () => {
    const { session, page } = await start();
    await session.say("Invoice Alice", [invoice()]);
    await AGAIN["an edit"](session);
    await until(() => expect(page.cards()).toEqual([expect.stringMatching(/went through.*inv_2/)]));
    expect(page.text() + JSON.stringify(session.prompt().at(-1))).not.toMatch(/Earlier:|busy/);
  });

  test("the same request has the same idempotency keys on any server", async () => {
    const { books, session, page } = await start();
    // Otherwise the page would tell the second server of the first one's work.
    page.unmount();
    await session.say("Invoice Alice", [invoice()]);
    session.options.journal = memoryJournal();
    session.script([invoice()]);
    await session.chat.regenerate();
    expect(books.requests.slice(2).map(({ key }) => key)).toEqual(
      books.requests.slice(0, 2).map(({ key }) => key),
    );
  });

  test("a call that one tab never heard the end of is not new work once another tab has finished it", async () => {
    const { books, session } = await start([limited("invoice")]);
    await session.say("Invoice Alice", [invoice()]);
    const [question, reply] = session.chat.messages;
    const call = { ...session.toolParts()[0], state: "input-available", output: undefined };
    await session.say("Try again", [invoice()]);
    session.chat = session.open([question, { ...reply, parts: [call] }]);
    await session.say("Invoice Alice", [invoice()]);
    expect(books.made()).toEqual(ALICE_ONCE);
  });

  test("after a reload in mid-write, the work comes back as a card", async () => {
    const slow = held("invoice");
    const { books, session } = await start([slow]);
    const reply = session.say("Invoice Alice", [invoice()]);
    await until(() => expect(books.records).toHaveLength(2));
    await session.chat.stop();
    await reply;
    session.chat = session.open(session.chat.messages.slice(0, 1));
    const page = openChat(session);
    await session.say("Invoice Alice", [invoice()]);
    await page.shows(/may have gone through.*cus_1/);
    expect(books.made()).toEqual(ALICE_ONCE);
  });

  test("in a trimmed history, an equal call is held, other work runs, and open work comes back", async () => {
    const { books, session } = await start([limited("invoice")]);
    await session.say("Do both", [pay()], [invoice()]);
    await session.say("Thanks");
    session.chat = session.open(session.chat.messages.slice(2));
    const page = openChat(session);
    await session.say("Pay both", [pay()], [pay(BOB)]);
    expect(books.made()).toEqual(["payment alice", "customer alice", "payment bob"]);
    await page.shows(/This was not sent again/);
    await page.press(CONTINUE);
    expect(books.made().at(-1)).toBe("invoice alice 3");
  });

  test("a request that is retyped after a check confirmed it is held, until the person asks for it", async () => {
    const { books, session, page } = await start([{ kind: "payment", status: 504, lands: true }], {
      checkStatus: () => ({ status: "completed", id: "pay_1" }),
    });
    await session.say("Pay Alice", [pay()]);
    await page.press("Check status");
    await session.say("Pay Alice", [pay()], [pay()]);
    expect(books.records).toHaveLength(1);
    await page.press("Do it again");
    expect(books.records).toHaveLength(2);
  });

  test("of steps A, then B and C together, each that ran unseen is asked about", async () => {
    const books = await startBooks();
    async function run({ email }, { step }) {
      await step("A", (call) => books.post("customer", { email }, call));
      await Promise.all(
        ["invoice", "letter"].map((kind) => step(kind, (call) => books.post(kind, { email }, call))),
      );
    }
    const session = await startChat({
      tools: { run: toolFor(run) },
      effects: { run: "write" },
      journal: memoryJournal(),
    });
    await session.say("Go", [["run", ALICE]]);
    // The page heard only that A had begun, and the server has been restarted since.
    const [question, reply] = session.chat.messages;
    const isEarly = ({ data }) => !data?.intentId || data.at === 0;
    const parts = reply.parts
      .filter((part) => part.type !== "text" && isEarly(part))
      .map((part) => {
        const { data } = part;
        if (data?.intent)
          return {
            ...part,
            data: { ...data, intent: { ...data.intent, status: "running", revision: 1, steps: [] } },
          };
        if (data?.step)
          return { ...part, data: { ...data, step: { ...data.step, status: "unknown", id: undefined } } };
        return data?.reply
          ? { ...part, data: { reply: { ...data.reply, state: "open" } } }
          : { ...part, ...(part.state && { state: "input-available", output: undefined }) };
      });
    session.options.journal = memoryJournal();
    session.chat = session.open([question, { ...reply, parts }]);
    const page = openChat(session);
    await page.press("Check status");
    for (const [label, id] of [
      ["A", "cus_1"],
      ["invoice", "inv"],
      ["letter", "let"],
    ]) {
      await page.shows(new RegExp(`Did “${label}” go through`));
      page.typeId(id);
      await page.press("It went through", { on: `“${label}”` });
    }
    expect(books.records).toHaveLength(3);
    expect(page.cards()[0]).toMatch(/^resolved/);
  });
});

describe("untrue", () => {
  test("lock, unlock, lock are all sent, and a repeat with nothing between is not", async () => {
    const sent = [];
    const tools = Object.fromEntries(
      ["lock", "unlock"].map((name) => [name, toolFor(() => ({ count: sent.push(name) }))]),
    );
    const session = await startChat({ tools });
    await session.say("Go", [["lock"]], [["unlock"]], [["lock"]], [["lock"]]);
    expect(sent).toEqual(["lock", "unlock", "lock"]);
    expect(session.results().at(-1)).toMatchObject({
      type: "error-json",
      value: { next: expect.stringContaining("not sent") },
    });
  });

  test("an equal write runs again in a new task, or when it is repeatable", async () => {
    const fresh = await start();
    for (const text of ["Pay Alice", "And once more"]) await fresh.session.say(text, [pay()]);
    const dice = await start([], { repeatable: true });
    await dice.session.say("Pay Alice twice", [pay(), pay()]);
    expect([fresh.books.records.length, dice.books.records.length]).toEqual([2, 2]);
  });

  test("of three calls side by side, only the one in doubt has a card, and it names its input", async () => {
    const { books, session, page } = await start([{ kind: "payment", status: 504 }]);
    await session.say("Pay all", [pay(), pay(BOB), pay({ email: "eve@example.com" })]);
    expect(books.made()).toEqual(["payment bob", "payment eve"]);
    await until(() =>
      expect(page.cards()).toEqual([
        expect.stringMatching(/^open: This may have gone through.*alice@example.com/),
      ]),
    );
    expect(page.text()).not.toMatch(/pay_\d/);
  });

  test("when the model repeats a success and a failure, nothing says that it was stopped", async () => {
    const { books, session, page } = await start([limited("invoice")]);
    await session.say("Do both", [pay(), invoice()], [pay(), invoice()]);
    expect(books.made().sort()).toEqual([...ALICE_ONCE, "payment alice"]);
    await page.shows(/This was not sent again/);
    expect(page.text()).not.toContain("stopped");
  });
});

describe("stuck", () => {
  test("half-done work keeps its buttons whatever is typed", async () => {
    const { books, session, page } = await start([limited("invoice")]);
    await session.say("Invoice Alice", [invoice()]);
    for (const text of ["Hm", "What now?"]) await session.say(text);
    await page.press(CONTINUE);
    expect(books.made()).toEqual(ALICE_ONCE);
  });

  test("a tool that returns an error has answered for itself, and may be called again", async () => {
    const edit = vi.fn(({ old }) =>
      old === "b" ? { ok: true } : { error: "old_string not found", nearest: "b" },
    );
    const session = await startChat({ tools: { edit: toolFor(edit) } });
    const page = openChat(session);
    await session.say("Edit", [["edit", { old: "a" }]], [["edit", { old: "a" }]], [["edit", { old: "b" }]]);
    expect([edit.mock.calls.length, session.toolsWereOff()]).toEqual([3, false]);
    expect(session.results()[0].value).toMatchObject({
      problem: { outcome: "not_stated" },
      result: { error: "old_string not found", nearest: "b" },
    });
    await page.showsNothingOpen();
    expect(page.text()).not.toMatch(/gone through|Resolved/);
  });

  test("a returned timeout is still in doubt", async () => {
    const session = await startChat({ tools: { pay: toolFor(() => ({ error: { code: "ETIMEDOUT" } })) } });
    await session.say("Pay", [["pay"]]);
    expect(session.results()[0].value.outcome).toBe("unknown");
  });

  test("nothing is sent before retryAt, even on a choice", async () => {
    const { books, session } = await start([{ kind: "invoice", status: 429, body: { retry_after: 60 } }]);
    await session.say("Invoice Alice", [invoice()], [invoice()]);
    await session.choose({ action: "resume", toolCallId: "call_0" }, [invoice()]);
    expect(books.requests).toHaveLength(2);
  });

  test("after a permanent failure, a fix unlocks one attempt at half-done work, and typed text none", async () => {
    const { books, session, page } = await start(Array(3).fill({ kind: "invoice", status: 403 }));
    await session.say("Invoice Alice", [invoice()]);
    await session.say("Try again", [invoice()]);
    expect(books.requests).toHaveLength(2);
    await page.press("It’s fixed now", { moves: [[invoice()]] });
    expect(books.requests).toHaveLength(3);
  });

  test("an answer settles its own card when every call has the same ID", async () => {
    const { books, session, page } = await start(
      [
        { kind: "payment", status: 504 },
        { kind: "customer", status: 504 },
      ],
      {},
      { newId: () => "call_0" },
    );
    await session.say("Pay", [pay()]);
    await session.say("Invoice", [invoice()]);
    await page.press("It did not", { on: "Did it go through?", moves: [[invoice()], [pay()]] });
    expect(books.made()).toEqual(["payment alice"]);
  });
});

describe("a chat that 0.1.0 stored", () => {
  async function openStored(name) {
    const api = await startInvoicing();
    const tools = { sendInvoice: toolFor((input, { step }) => api.sendInvoice(input, step)) };
    const session = await startChat({
      tools,
      effects: { sendInvoice: "write" },
      messages: chats[name].messages,
    });
    return { api, session, page: openChat(session) };
  }

  test.each([
    ["halfDone", [CONTINUE]],
    ["corrected", [CONTINUE]],
    ["refusedBeside", [CONTINUE]],
    ["settled", [CONTINUE]],
    ["checked", [CONTINUE]],
    ["unknown", ["It did not", CONTINUE]],
    ["stopped", ["inv_2042", "It went through", "It did not", CONTINUE]],
  ])("%s finishes under the same keys", async (name, presses) => {
    const { api, page } = await openStored(name);
    expect(page.openCards()).toEqual([expect.stringContaining("cus_2041")]);
    for (const press of presses) await (press.startsWith("inv_") ? page.typeId(press) : page.press(press));
    await page.showsNothingOpen();
    expect((await api.books()).records).toEqual([{ ...chats[name].finished[2], id: expect.any(String) }]);
  });

  test.each([
    ["skipped", /^resolved: Skipped.*cus_2041 and inv_2042/],
    ["resumed", /^resolved: It went through.*cus_2041, inv_2042, and eml_2043/],
  ])("%s opens closed, and an equal call is not sent", async (name, card) => {
    const { api, session, page } = await openStored(name);
    expect(page.cards()).toEqual([expect.stringMatching(card)]);
    await session.say("Again", [["sendInvoice", INVOICE]]);
    expect(await api.made()).toEqual([]);
  });
});
