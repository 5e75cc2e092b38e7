import { mutationOptions, onlineManager, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import saved1 from "../testing/format1/mutations.json";
import { open, until } from "../testing/page.js";
import { ALICE, BOB, startBooks } from "../testing/startBooks.js";
import { INVOICE, startInvoicing } from "../testing/startInvoicing.js";
import { ProblemView } from "../ui/index.js";
import { useProblemMutation, useUnfinishedWork } from "./index.js";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const limited = (kind) => ({ kind, status: 429 });
const ALICE_ONCE = ["customer alice", "invoice alice 3"];
const CONTINUE = "Continue with the rest";

function Form({ options, app }) {
  app.hook = useProblemMutation({ effect: "write", ...options() });
  return <ProblemView problem={app.hook.problem} handlers={app.hook.handlers} />;
}

function Banner() {
  return useUnfinishedWork().map(({ id, problem, handlers }) => (
    <aside key={id}>
      Left: <ProblemView problem={problem} handlers={handlers} />
    </aside>
  ));
}

/** A form that can be closed and opened again, under an app-wide banner. */
function startApp(given, defaultOptions) {
  const client = new QueryClient({ defaultOptions });
  const options = typeof given === "function" ? given : () => given;
  const app = { client };
  const tree = (key) => (
    <StrictMode>
      <QueryClientProvider client={client}>
        <Banner />
        {key && <Form key={key} options={options} app={app} />}
      </QueryClientProvider>
    </StrictMode>
  );
  const page = open(tree("first"));
  return Object.assign(app, page, {
    send: (...args) => app.hook.mutateAsync(...args).catch((error) => error.problem),
    close: () => page.rerender(tree()),
    reopen: () => page.rerender(tree(crypto.randomUUID())),
  });
}

function storage(initial = null) {
  const store = { text: JSON.stringify(initial), bytes: 0 };
  store.options = () => ({
    saved: JSON.parse(store.text),
    onSave(saved) {
      store.text = JSON.stringify(saved ?? null);
      store.bytes += store.text.length;
    },
  });
  return store;
}

describe("calls", () => {
  test("queue, and each reaches its own callbacks", async () => {
    const books = await startBooks();
    const onSuccess = vi.fn();
    const app = startApp({ mutationFn: books.invoice });
    await Promise.all([ALICE, BOB].map((input) => app.send(input, { onSuccess })));
    expect(books.made()).toEqual([...ALICE_ONCE, "customer bob", "invoice bob 3"]);
    expect(onSuccess.mock.calls.map(([{ id }, { email }]) => [id, email])).toEqual([
      ["inv_2", ALICE.email],
      ["inv_4", BOB.email],
    ]);
  });

  test("an autosave keeps its order, replaces what failed, and never asks", async () => {
    const books = await startBooks({ kind: "payment", status: 504 });
    const app = startApp({ effect: "idempotent", mutationFn: books.pay });
    await Promise.all([ALICE, BOB, ALICE, BOB].map((input) => app.send(input)));
    expect(books.made()).toEqual(["payment bob", "payment alice", "payment bob"]);
    await until(() => expect([app.cards(), app.hook.isSuccess]).toEqual([[], true]));
  });

  test("a failure keeps its card when the call queued behind it succeeds", async () => {
    const books = await startBooks(limited("payment"));
    const app = startApp({ mutationFn: books.pay });
    await Promise.all([ALICE, BOB].map((input) => app.send(input)));
    await app.press("Try again");
    await until(() => expect(books.made()).toEqual(["payment bob", "payment alice"]));
  });

  test("the second half of a double click is held, and leaves the success standing", async () => {
    const books = await startBooks();
    const [onSuccess, onError] = [vi.fn(), vi.fn()];
    const app = startApp({ mutationFn: books.invoice, onSuccess, onError });
    const now = vi.spyOn(Date, "now").mockReturnValue(1_000_000);
    onTestFinished(() => now.mockRestore());
    await app.send(ALICE);
    now.mockReturnValue(1_000_150);
    expect((await app.send(ALICE)).notSent.reason).toBe("repeat");
    expect([books.made(), app.hook.isSuccess, onSuccess.mock.calls.length, onError.mock.calls]).toEqual([
      ALICE_ONCE,
      true,
      1,
      [],
    ]);
    await app.press("Do it again");
    await until(() => expect(onSuccess).toHaveBeenCalledTimes(2));
    now.mockReturnValue(1_002_000);
    await app.send(ALICE);
    expect(books.records).toHaveLength(6);
  });

  test("lock, unlock, lock are all sent at once", async () => {
    const mutationFn = vi.fn(async () => "done");
    const app = startApp({ mutationFn });
    for (const input of ["lock", "unlock", "lock"]) await app.send(input);
    expect(mutationFn).toHaveBeenCalledTimes(3);
  });

  test("one that waits in a scope is not sent after stop and reset", async () => {
    const mutationFn = vi.fn(async () => "sent");
    const scope = { id: "books" };
    const app = startApp({ mutationFn, scope });
    const blocking = app.client
      .getMutationCache()
      .build(app.client, { scope, mutationFn: () => pause(30) })
      .execute();
    app.hook.mutate("A");
    app.hook.stop();
    app.hook.reset();
    await Promise.all([blocking, app.send("B")]);
    expect(mutationFn.mock.calls.map(([input]) => input)).toEqual(["B"]);
    expect(app.cards()).toEqual([]);
  });

  test("Alice's unknown payment is the one that Try again sends, not Bob's", async () => {
    const books = await startBooks({ kind: "payment", status: 504 });
    const app = startApp({ mutationFn: books.pay });
    await app.send(ALICE);
    await app.send(BOB);
    await app.press("It did not", "alice");
    await app.press("Try again");
    await until(() => expect(books.made()).toEqual(["payment alice"]));
  });
});

describe("callbacks", () => {
  test("passed to mutate hear of a success on the card's retry", async () => {
    const books = await startBooks(limited("invoice"));
    const callbacks = { onSuccess: vi.fn(), onError: vi.fn() };
    const app = startApp({ mutationFn: books.invoice });
    await app.send(ALICE, callbacks);
    await app.press(CONTINUE);
    await until(() =>
      expect(callbacks.onSuccess.mock.calls).toMatchObject([[{ id: "inv_2" }, ALICE, undefined, {}]]),
    );
    expect(callbacks.onError).toHaveBeenCalledOnce();
  });

  test("hear of a single request that a check confirms", async () => {
    const books = await startBooks({ kind: "payment", status: 504, lands: true });
    const [own, passed] = [vi.fn(), vi.fn()];
    const app = startApp({ mutationFn: books.pay, checkStatus: books.checkStatus, onSuccess: own });
    await app.send(ALICE, { onSuccess: passed });
    await app.press("Check status");
    await until(() =>
      expect([own, passed].map(({ mock }) => mock.calls.map(([data]) => data))).toEqual([
        [{ id: "pay_1" }],
        [{ id: "pay_1" }],
      ]),
    );
  });

  test("hear of a function that ignored Stop and succeeded", async () => {
    const onSuccess = vi.fn();
    const app = startApp({ mutationFn: () => pause(40).then(() => ({ id: "pay_1" })), onSuccess });
    const sending = app.send(ALICE);
    await pause(10);
    app.hook.stop();
    expect((await sending).outcome).toBe("unknown");
    await until(() => expect([onSuccess.mock.calls.length, app.openCards()]).toEqual([1, []]));
  });
});

describe("work outlives its component", () => {
  async function halfDone(options, input = ALICE) {
    const books = await startBooks(limited("invoice"));
    const app = startApp({
      mutationFn: (given, context) => books.invoice(given ?? ALICE, context),
      ...options,
    });
    await app.send(input);
    app.reopen();
    await until(() => expect(app.text()).toMatch(/Left:.*cus_1/));
    return { books, app };
  }

  test.each([{ mutationKey: ["invoice"] }, { operation: "Send invoice" }])(
    "and a reopened dialog with %o continues it",
    async (options) => {
      const { books, app } = await halfDone(options);
      expect(await app.send(ALICE)).toEqual({ id: "inv_2" });
      expect(books.made()).toEqual(ALICE_ONCE);
      await until(() => expect(app.cards()).toEqual([]));
    },
  );

  test.each([
    ["has no name", {}, ALICE],
    ["has no input", { operation: "Send invoice" }, null],
  ])("and a reopened dialog that %s asks", async (_, options, input) => {
    const { books, app } = await halfDone(options, input);
    expect((await app.send(input)).notSent.reason).toBe("changed");
    await app.press("Finish the earlier one with these changes");
    await until(() => expect([books.made(), app.cards()]).toEqual([ALICE_ONCE, []]));
  });

  test("and other work leaves it to the banner, which can finish it", async () => {
    const onSuccess = vi.fn();
    const { books, app } = await halfDone({ operation: "Send invoice", onSuccess });
    await app.send(BOB);
    await app.press(CONTINUE);
    await until(() => expect([app.cards(), onSuccess.mock.calls.length]).toEqual([[], 2]));
    expect(books.made().at(-1)).toBe("invoice alice 3");
  });

  test("and a failure that changed nothing is listed only if nobody saw it", async () => {
    const books = await startBooks(limited("payment"), { ...limited("payment"), until: pause(100) });
    const app = startApp({ mutationFn: books.pay });
    await app.send(ALICE);
    app.reopen();
    expect(app.cards()).toEqual([]);
    const unseen = app.send(BOB);
    app.close();
    await unseen;
    await until(() => expect(app.cards()).toHaveLength(1));
  });

  test("and a remount during a retry says that it is being sent", async () => {
    let land;
    const books = await startBooks(limited("payment"), {
      kind: "payment",
      until: new Promise((resolve) => (land = resolve)),
    });
    const store = storage();
    const app = startApp(() => ({ mutationFn: books.pay, ...store.options() }));
    await app.send(ALICE);
    await app.press("Try again");
    app.reopen();
    await until(() => expect(app.cards()).toEqual([expect.stringContaining("It is being sent now.")]));
    expect(app.text()).not.toContain("Nothing was changed");
    land();
    await until(() => expect([app.cards(), store.text, books.records.length]).toEqual([[], "null", 1]));
  });
});

describe("after a reload", () => {
  test.each([
    ["a date", { due: new Date(0) }],
    ["a token", { token: "otter-lantern" }],
  ])("an input with %s is still told from another, and continued by its equal", async (_, extra) => {
    const books = await startBooks(limited("invoice"));
    const store = storage();
    const options = () => ({ mutationFn: books.invoice, identity: ({ email }) => email, ...store.options() });
    await startApp(options).send({ ...ALICE, ...extra });
    expect(store.text).not.toContain("otter");
    const app = startApp(options);
    await app.send({ ...BOB, ...extra });
    await app.send({ ...ALICE, ...extra });
    expect(books.made()).toEqual(["customer alice", "customer bob", "invoice bob 3", "invoice alice 3"]);
  });

  test("two pieces of work both come back", async () => {
    const books = await startBooks(limited("invoice"), limited("invoice"));
    const store = storage();
    const options = () => ({ mutationFn: books.invoice, ...store.options() });
    const before = startApp(options);
    await Promise.all([before.send(ALICE), before.send(BOB)]);
    const app = startApp(options);
    for (const name of ["bob", "alice"]) await app.press(CONTINUE, name);
    await until(() =>
      expect([books.made().slice(2), store.text]).toEqual([["invoice bob 3", "invoice alice 3"], "null"]),
    );
  });

  test("a checker still gets a step's own key", async () => {
    const store = storage();
    const checkStatus = vi.fn(() => ({ status: "completed", id: "row_1" }));
    const mutationFn = (_, { step }) =>
      step("Row", () => new Response(null, { status: 504 }), { key: "row 7" });
    const options = () => ({ mutationFn, checkStatus, ...store.options() });
    await startApp(options).send(1);
    expect(store.text).not.toContain("row 7");
    await startApp(options).press("Check status");
    await until(() =>
      expect(checkStatus.mock.calls).toMatchObject([[{ step: { key: "row 7", label: "Row" } }]]),
    );
  });

  describe("in a long job", () => {
    async function importRows(count, onRow, store = storage()) {
      const mutationFn = async (_, { step }) => {
        for (let row = 0; row < count; row++)
          await step(`Row ${row}`, () => onRow?.(row, store) ?? `row_${row}`);
      };
      const app = startApp(() => ({ mutationFn, ...store.options() }));
      return { store, app, run: () => app.send(1) };
    }

    test("what is saved grows in line with the steps", async () => {
      const [short, long] = [await importRows(500), await importRows(2000)];
      for (const job of [short, long]) await job.run();
      expect(long.store.bytes / short.store.bytes).toBeLessThan(5);
    });

    test("steps that ran after the last save are asked about, never repeated", async () => {
      const saves = [];
      await (await importRows(300, (_, { text }) => void saves.push(text))).run();
      const onRow = vi.fn();
      const { app, run } = await importRows(300, onRow, storage(JSON.parse(saves[199])));
      await run();
      await app.shows(/may have gone through/);
      expect(onRow).not.toHaveBeenCalled();
    });
  });

  test.each([
    ["halfDone", [CONTINUE]],
    ["corrected", [CONTINUE]],
    ["unknown", ["It did not", CONTINUE]],
    ["inFlight", ["inv_2042", "It went through", CONTINUE]],
    ["withoutInput", ["submit", "Finish the earlier one with these changes"]],
  ])("a mutation that 0.1.0 saved %s finishes under the same keys", async (name, presses) => {
    const { saved, records, finished } = saved1[name];
    const api = await startInvoicing();
    const app = startApp({
      operation: "Send invoice",
      saved,
      mutationFn: (input, { step }) => api.sendInvoice(input, step),
    });
    expect(app.text()).toContain("cus_2041");
    for (const press of presses) {
      if (press === "submit") await app.send({ ...INVOICE, password: "otter-lantern" });
      else if (press.startsWith("inv_")) app.typeId(press);
      else await app.press(press);
    }
    await until(() => expect(app.hook.data).toEqual({ id: "inv_2042" }));
    expect((await api.books()).records).toEqual(
      finished.slice(records.length).map((record) => ({ ...record, id: expect.any(String) })),
    );
  });
});

describe("React Query's own options", () => {
  test("mutationOptions() and a default function fit", async () => {
    const app = startApp({ ...mutationOptions({ mutationKey: ["double"] }) });
    app.client.setMutationDefaults(["double"], { mutationFn: async (value) => value * 2 });
    expect(await app.send(4)).toBe(8);
  });

  test("the client's networkMode applies, and its retry only where a repeat is harmless", async () => {
    onlineManager.setOnline(false);
    onTestFinished(() => onlineManager.setOnline(true));
    const sent = [];
    for (const effect of ["idempotent", "write"]) {
      const mutationFn = () => sent.push(effect) && new Response(null, { status: 429 });
      await startApp(
        { effect, mutationFn },
        { mutations: { networkMode: "always", retry: () => true, retryDelay: 1 } },
      ).send(1);
    }
    expect(sent).toEqual(["idempotent", "idempotent", "idempotent", "write"]);
  });
});
