import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { defaultJournal } from "problem-ui/server";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { open, until } from "../../src/testing/page.tsx";
import { startBooks } from "../../src/testing/startBooks.ts";
import { SPENT_QUOTA, startModel } from "./startModel.js";

export const model = await startModel();

export const ALICE = { email: "alice@example.com" };
const BOB = { email: "bob@example.com" };
const SECRET = "postgres://admin:hunter2@10.0.0.5/books";
export const BUSY = { kind: "invoice", status: 429 };
const PROBLEM = { type: "https://books.example/no-card", title: "Alice has no card on file", status: 422 };
const HALF_DONE = {
  type: "about:blank",
  status: 429,
  steps: [
    { label: "Create customer", status: "completed", id: "cus_77" },
    { label: "Charge card", status: "failed" },
  ],
};
const returns = (body) => ({ kind: "payment", status: 200, body });

/**
 * One person's chat. A stack is `{ serve(guarded), Page }`. Its page gets `{ url, chatId, stored, options, expose }`,
 * and exposes `{ send, stop, isBusy, messages }`. One that keeps the thread on its server says how to
 * `forget(chat)` its messages, and one that `reconnects` rejoins a reply that was cut.
 * `needsUniqueIds` lists where, without the guard, the framework does not run two calls that have the same ID.
 */
export async function startChat({ serve, Page }, { guarded = true, faults = [], options } = {}) {
  const books = await startBooks(...faults);
  process.env.BOOKS_URL = books.url;
  model.reset();
  const listener = getRequestListener(await serve(guarded), { overrideGlobalObjects: false });
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const props = { url: `http://127.0.0.1:${server.address().port}`, chatId: crypto.randomUUID(), options };
  const chat = { id: props.chatId, books, cut: () => server.closeAllConnections() };
  async function load(stored) {
    chat.client = undefined;
    const expose = (client) => Object.assign(chat, { client });
    chat.page = open(<Page {...props} stored={stored} expose={expose} />);
    await until(() => expect(chat.client?.isBusy).toBe(false));
  }
  chat.idle = async () => {
    await new Promise((resolve) => setTimeout(resolve, 30));
    await until(() => expect(chat.client.isBusy).toBe(false));
  };
  chat.start = (text, ...moves) => {
    model.moves = moves;
    Promise.resolve(chat.client.send(text)).catch(() => {});
  };
  chat.say = async (text, ...moves) => {
    const asked = model.prompts.length;
    chat.start(text, ...moves);
    await until(() => expect(model.prompts.length).toBeGreaterThan(asked));
    await chat.idle();
  };
  chat.press = async (label, ...moves) => {
    const asked = model.prompts.length;
    model.moves = moves;
    await chat.page.press(label);
    await until(() => expect(model.prompts.length).toBeGreaterThan(asked));
    await chat.idle();
  };
  chat.store = () => JSON.parse(JSON.stringify(chat.client.messages));
  chat.reload = (stored = chat.store()) => {
    chat.page.unmount();
    return load(stored);
  };
  /** Opens the chat in a second tab, and gives that tab's page. */
  chat.openTab = () => open(<Page {...props} stored={chat.store()} expose={() => {}} />);
  chat.loseJournal = () =>
    Promise.all(["", "user:"].map((user) => defaultJournal().delete(user + props.chatId)));
  await load([]);
  return chat;
}

const repeating = (page) => page.buttons().filter((label) => /Try again|Continue/.test(label));
const lastPrompt = () => JSON.stringify(model.prompts.at(-1));

/** Holds the API's answer to the invoice, which it has already made. */
export function heldInvoice() {
  const fault = { kind: "invoice" };
  fault.until = new Promise((release) => Object.assign(fault, { release }));
  onTestFinished(() => fault.release());
  return fault;
}

/** Where a provider that numbers its calls afresh may put two with the same ID. */
const SAME_ID = [
  [
    "in two replies",
    async ({ say }, first, second) => {
      await say("One", [first]);
      await say("Two", [second]);
    },
  ],
  ["in two steps", ({ say }, first, second) => say("Both", [first], [second])],
  ["side by side", ({ say }, first, second) => say("Both", [first, second])],
];

function describeGuarded(stack) {
  const { reconnects, forget } = stack;

  test("a success has no card", async () => {
    const { page, say, books } = await startChat(stack);
    await say("Invoice Alice", [["sendInvoice", ALICE]]);
    expect([page.cards(), books.made()]).toEqual([[], ["customer alice", "invoice alice"]]);
    expect(page.text()).toContain("Called sendInvoice");
    expect(lastPrompt()).toContain("inv_2");
  });

  test("a thrown tool gets a card, and its exception reaches neither the page nor the model", async () => {
    const faults = [{ kind: "payment", status: 500, body: { message: `Cannot reach ${SECRET}` } }];
    const chat = await startChat(stack, { faults });
    await chat.say("Pay Alice", [["pay", ALICE]]);
    await chat.page.shows(/Did it go through/);
    expect(chat.page.text()).not.toContain("Called pay");
    expect(JSON.stringify([chat.client.messages, model.prompts])).not.toMatch(/hunter2|Cannot reach/);
    expect(lastPrompt()).toMatch(/outcome\\":\\"unknown/);
  });

  test("a returned problem gets a card", async () => {
    const { page, say } = await startChat(stack, { faults: [returns({ problem: PROBLEM })] });
    await say("Pay Alice", [["pay", ALICE]]);
    await page.shows(/Alice has no card on file/);
    expect(page.text()).not.toContain("Called pay");
  });

  test("half-done work lists its IDs, and Continue does only the rest, whatever the model does", async () => {
    const { page, say, press, books } = await startChat(stack, { faults: [BUSY] });
    await say("Invoice Alice", [["sendInvoice", ALICE]]);
    await page.shows(/cus_1/);
    expect(lastPrompt()).toContain("cus_1");
    await press("Continue with the rest");
    await page.showsNothingOpen();
    expect(books.made()).toEqual(["customer alice", "invoice alice"]);
    expect(lastPrompt()).toContain("inv_2");
    expect(lastPrompt()).not.toMatch(/checkpoint|inputHash/);
  });

  test("an unknown outcome is not repeated by the model, and the person settles it", async () => {
    const { page, say, press, books } = await startChat(stack, {
      faults: [{ kind: "invoice", status: 504, lands: true }],
    });
    await say("Invoice Alice", [["sendInvoice", ALICE]], [["sendInvoice", ALICE]]);
    await page.shows(/cus_1.*go through\?/);
    expect(page.buttons().join()).not.toMatch(/Try again|Continue/);
    await press("It went through");
    await page.showsNothingOpen();
    expect(books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test("a second customer is asked about, and never lands on the first one's record", async () => {
    const { page, say, press, books } = await startChat(stack, { faults: [BUSY] });
    await say("Invoice Alice", [["sendInvoice", ALICE]]);
    await say("Invoice Bob", [["sendInvoice", BOB]]);
    await press("Start a new one");
    await press("Continue with the rest");
    await page.showsNothingOpen();
    expect(books.made()).toEqual(["customer alice", "customer bob", "invoice bob", "invoice alice"]);
  });

  test("calls that are made side by side are separate work", async () => {
    const { page, say, press, books } = await startChat(stack, { faults: [BUSY] });
    await say("Invoice both", [
      ["sendInvoice", ALICE],
      ["sendInvoice", BOB],
    ]);
    await press("Continue with the rest");
    await page.showsNothingOpen();
    expect(books.made().sort()).toEqual(["customer alice", "customer bob", "invoice alice", "invoice bob"]);
  });

  test("a reply with text and several steps keeps its card through a restart and a reload", async () => {
    const chat = await startChat(stack, { faults: [BUSY] });
    await chat.say("Do both", ["First.", ["pay", BOB]], ["Second.", ["sendInvoice", ALICE]]);
    await chat.loseJournal();
    await chat.reload();
    await chat.press("Continue with the rest");
    await chat.page.showsNothingOpen();
    expect(chat.books.made()).toEqual(["payment bob", "customer alice", "invoice alice"]);
  });

  describe.each(SAME_ID)("two calls with one ID, %s", (_where, makeCalls) => {
    const calls = [
      ["sendInvoice", ALICE, "same"],
      ["pay", BOB, "same"],
    ];
    test.each([
      ["first", calls],
      ["second", calls.toReversed()],
    ])("keep their own work when the %s is half done", async (_which, inOrder) => {
      const chat = await startChat(stack, { faults: [BUSY] });
      await makeCalls(chat, ...inOrder);
      await chat.page.shows(/Create customer\W*cus_/);
      expect(chat.page.cards()).toEqual([expect.not.stringMatching(/go through/)]);
      expect(chat.page.text()).not.toContain("Called sendInvoice");
      await chat.reload();
      await chat.press("Continue with the rest");
      await chat.page.showsNothingOpen();
      expect(chat.books.made().sort()).toEqual(["customer alice", "invoice alice", "payment bob"]);
      expect(lastPrompt()).toMatch(/pay_\d.*inv_3/);
    });
  });

  test.each([
    ["fails", (index) => ["pay", { email: `${index}@example.com` }]],
    ["does not fit the schema", () => ["pay", {}]],
    ["names no tool", () => ["refund", {}]],
  ])("a model whose every call %s is stopped, with no error of its own", async (_how, call) => {
    const faults = Array.from({ length: 30 }, () => ({ ...returns({ problem: PROBLEM }), lands: false }));
    const { say, page, books } = await startChat(stack, { faults });
    await say("Pay all", ...faults.map((_, index) => [call(index)]));
    // Five failures, one step that is refused, and one for the answer.
    expect(model.prompts.length).toBeLessThanOrEqual(7);
    expect(books.requests.length).toBeLessThanOrEqual(5);
    expect(page.text()).not.toMatch(/go(ne)? through|Called/);
    await say("Thanks");
    expect(lastPrompt()).toContain("Thanks");
  });

  test("a call that the schema turns away is no success and raises no doubt", async () => {
    const { page, say, books } = await startChat(stack);
    await say("Pay", [["pay", {}]]);
    await until(() => expect(page.cards()).toHaveLength(1));
    expect([page.text(), books.made()]).toEqual([expect.not.stringMatching(/go through|Called pay/), []]);
  });

  test("the provider's spent quota is named, and lists the work that was done before it", async () => {
    const { page, say } = await startChat(stack);
    await say("Invoice Alice", [["sendInvoice", ALICE]], SPENT_QUOTA);
    await page.shows(/Permanent/);
    expect(page.openCards()).toEqual([expect.stringMatching(/inv_2.*credit|credit.*inv_2/i)]);
    expect(page.text()).not.toMatch(/go through/);
  });

  test("a run that fails before any call asks nothing, and can be tried again", async () => {
    const { page, say, press, books } = await startChat(stack);
    await say("Invoice Alice", { status: 504, error: { message: "Request timed out." } });
    await page.shows(/Temporary/);
    expect(page.text()).not.toMatch(/go through|Check status/);
    await press("Try again", [["sendInvoice", ALICE]]);
    await page.showsNothingOpen();
    expect(books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test("the card outlasts a reload, and still finishes the work", async () => {
    const chat = await startChat(stack, { faults: [BUSY] });
    await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
    await chat.reload();
    await chat.page.shows(/cus_1/);
    await chat.press("Continue with the rest");
    await chat.reload();
    await until(() => expect(chat.page.cards()).toEqual([expect.stringMatching(/^resolved/)]));
    expect(chat.books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test("after a restart of the server, the messages alone are enough to finish the work", async () => {
    const { page, say, press, books, loseJournal } = await startChat(stack, { faults: [BUSY] });
    await say("Invoice Alice", [["sendInvoice", ALICE]]);
    await loseJournal();
    await press("Continue with the rest");
    await page.showsNothingOpen();
    expect(books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test("Continue in a stale tab only shows how the work ended", async () => {
    const chat = await startChat(stack, { faults: [BUSY] });
    await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
    const stale = chat.openTab();
    await stale.shows(/cus_1/);
    await chat.press("Continue with the rest");
    await stale.press("Continue with the rest");
    await until(() => expect(stale.cards()).toContainEqual(expect.stringMatching(/^resolved/)));
    await stale.showsNothingOpen();
    expect(chat.books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test("work that has left the messages comes back, and can be finished", async () => {
    const chat = await startChat(stack, { faults: [BUSY] });
    await chat.say("Invoice Alice", [["sendInvoice", ALICE]]);
    await forget?.(chat);
    await chat.reload([]);
    await chat.say("Hello");
    await chat.page.shows(/cus_1/);
    expect(lastPrompt()).toMatch(/Hello.*cus_1/);
    await chat.press("Continue with the rest");
    await chat.page.showsNothingOpen();
    expect(chat.books.made()).toEqual(["customer alice", "invoice alice"]);
  });

  test.each(reconnects ? ["stopped"] : ["cut", "stopped"])(
    "a reply that is %s in mid-write leaves a card, and typing repeats nothing",
    async (how) => {
      const fault = heldInvoice();
      const chat = await startChat(stack, { faults: [fault] });
      chat.start("Invoice Alice", [["sendInvoice", ALICE]]);
      await until(() => expect(chat.books.records).toHaveLength(2));
      await (how === "cut" ? chat.cut() : chat.client.stop());
      await chat.page.shows(/Check status/);
      fault.release();
      // CopilotKit's runtime turns a message away until the run before it has ended.
      await until(async () => {
        chat.start("Once more", [["sendInvoice", ALICE]]);
        await chat.idle();
        expect(lastPrompt()).toContain("Once more");
      });
      // The work is on a card, unless that call has finished it.
      await until(() => expect(chat.page.cards() + lastPrompt()).toMatch(/cus_1|inv_2/));
      expect(chat.books.made()).toEqual(["customer alice", "invoice alice"]);
    },
  );
}

function describeUnguarded(stack) {
  const start = (...faults) => startChat(stack, { guarded: false, faults });

  test("a success has no card", async () => {
    const { page, say } = await start();
    await say("Pay Alice", [["pay", ALICE]]);
    expect([page.cards(), page.text()]).toEqual([[], expect.stringContaining("Called pay")]);
  });

  test("a thrown tool gets a card that asks, with no button that repeats it", async () => {
    const { page, say } = await start({
      kind: "payment",
      status: 500,
      body: { message: `Cannot reach ${SECRET}` },
    });
    await say("Pay Alice", [["pay", ALICE]]);
    await page.shows(/Did it go through/);
    expect([page.text(), repeating(page)]).toEqual([
      expect.not.stringMatching(/Called pay|hunter2|fix your/),
      [],
    ]);
  });

  test("a plain problem document is enough for a card", async () => {
    const { page, say } = await start(returns({ problem: PROBLEM }));
    await say("Pay Alice", [["pay", ALICE]]);
    await page.shows(/Alice has no card on file/);
    expect(page.text()).not.toContain("Called pay");
  });

  test("half-done work lists its IDs, with no button that repeats it", async () => {
    const { page, say, press } = await start(returns({ problem: HALF_DONE }));
    await say("Pay Alice", [["pay", ALICE]]);
    await page.shows(/cus_77/);
    // With no declared effect, the tool may have done more than it lists.
    await press("It did not");
    await page.shows(/cus_77/);
    expect(repeating(page)).toEqual([]);
  });

  const places = SAME_ID.filter(([where]) => !stack.needsUniqueIds?.includes(where));
  describe.each(places)("two calls with one ID, %s", (_where, makeCalls) => {
    test.each([
      ["first", []],
      ["second", [{ kind: "payment" }]],
    ])("have one card when the %s fails", async (_which, before) => {
      const chat = await start(...before, returns({ problem: HALF_DONE }));
      await makeCalls(chat, ["pay", ALICE, "same"], ["pay", BOB, "same"]);
      await chat.page.shows(/cus_77/);
      const [{ email: paid }] = chat.books.records;
      expect(chat.page.cards()).toEqual([expect.not.stringContaining(paid)]);
      await chat.reload();
      await chat.page.shows(/cus_77/);
    });
  });

  test("a back end that says it can resume gets the button, and the choice", async () => {
    const chat = await start(returns({ problem: { ...HALF_DONE, actions: [{ kind: "resume" }] } }));
    await chat.say("Pay Alice", [["pay", ALICE]]);
    await chat.press("It did not");
    await chat.press("Continue with the rest");
    expect(JSON.stringify(chat.client.messages)).toMatch(
      /"problem":\{"toolCallId":"call_\d+",[^}]*"action":"resume"/,
    );
  });

  test("the provider's spent quota is named, and asks nothing", async () => {
    const { page, say } = await start();
    await say("Pay Alice", SPENT_QUOTA);
    await page.shows(/credit.*Permanent/i);
    expect(page.text()).not.toMatch(/go through/);
  });
}

function describeUnguardedCuts(stack) {
  const start = (...faults) => startChat(stack, { guarded: false, faults });

  test("a reply that is cut before it shows a call offers no second try", async () => {
    const chat = await start();
    const { until: gate, release } = heldInvoice();
    model.gate = gate;
    chat.start("Pay Alice");
    await until(() => expect(model.prompts).toHaveLength(1));
    chat.cut();
    release();
    await chat.page.shows(/go through|Check status/);
    expect(repeating(chat.page)).toEqual([]);
  });

  test("a reply that is cut in mid-write asks, with no button that repeats it", async () => {
    const chat = await start({ ...heldInvoice(), kind: "payment" });
    chat.start("Pay Alice", [["pay", ALICE]]);
    await until(() => expect(chat.books.records).toHaveLength(1));
    chat.cut();
    await chat.page.shows(/go through/);
    expect(repeating(chat.page)).toEqual([]);
  });
}

function describeRejoining(stack) {
  test.each([true, false])("shows how its write ended (guarded: %s)", async (guarded) => {
    const fault = { ...heldInvoice(), ...returns({ problem: PROBLEM }) };
    const chat = await startChat(stack, { guarded, faults: [fault] });
    chat.start("Pay Alice", [["pay", ALICE]]);
    await until(() => expect(chat.books.requests).toHaveLength(1));
    chat.cut();
    fault.release();
    await chat.page.shows(/Alice has no card on file/);
    expect([chat.page.cards().length, chat.books.requests.length]).toEqual([1, 1]);
  });
}

/** What every binding must do, with the guard behind it and without. */
export function describeStack(stack) {
  afterEach(() => expect(model.rejected).toEqual([]));
  describe("with the guard", () => describeGuarded(stack));
  describe("without the guard", () => describeUnguarded(stack));
  if (stack.reconnects) describe("a reply that is cut and rejoined", () => describeRejoining(stack));
  else describe("without the guard", () => describeUnguardedCuts(stack));
}
