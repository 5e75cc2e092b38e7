import { tool } from "ai";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { INVOICE_PLAN } from "../../../examples/chat/invoicing/InvoicingClient.js";
import { INVOICE, startInvoicing } from "../../recovery/testing/startInvoicing.js";
import { sendInvoiceTool, startChat } from "../testing/startChat.js";

const EACH_ONCE = ["Customer", "Invoice", "Email"];
const send = (changes) => ["sendInvoice", { ...INVOICE, ...changes }];
const limited = (seconds) => ({ route: "POST /emails", kind: "rate_limit", seconds });

async function setUp(faults, policy = {}, options = {}) {
  const api = await startInvoicing(...faults);
  const { checked, ...rest } = policy;
  const effects = {
    sendInvoice: { effect: "write", ...rest, ...(checked && { checkStatus: api.checkStatus }) },
  };
  return {
    api,
    session: await startChat({ tools: { sendInvoice: sendInvoiceTool(api) }, effects, ...options }),
  };
}

describe.each([
  ["with a plan", { plan: INVOICE_PLAN }, {}],
  ["without a plan", {}, {}],
  [
    "when the provider numbers its calls afresh",
    {},
    {
      newId: (
        (count) => () =>
          `call_${count++ % 2}`
      )(0),
    },
  ],
])("a careless model, %s,", (_, policy, options) => {
  test.each([
    ["repeats its call", [limited()], [[send()], [send()]]],
    ["rewords it", [limited()], [[send()], [send({ customer: "ACME" })]]],
    ["sends it twice in parallel", [], [[send(), send()]]],
    ["sends it twice in parallel, and the first fails", [limited()], [[send(), send()], [send()]]],
    ["corrects a field that step two rejected", [], [[send({ quantity: 0 })], [send()]]],
    [
      "repeats it after a successful resume",
      [limited()],
      [[send()], [send()], [send()], [send({ customer: "ACME" })]],
    ],
    ["repeats a success", [], [[send()], [send()]]],
  ])("%s", async (_, faults, moves) => {
    const { api, session } = await setUp(faults, policy, options);
    await session.say("Invoice Acme", ...moves);
    expect(await api.made()).toEqual(EACH_ONCE);
  });

  test("repeats it in later requests, after a reload", async () => {
    const { api, session } = await setUp([limited()], policy, options);
    await session.say("Invoice Acme", [send()]);
    session.reload();
    await session.choose({ action: "resume" }, [send()]);
    await session.choose({ action: "resume" }, [send()]);
    expect(await api.made()).toEqual(EACH_ONCE);
    expect(session.outputs().slice(1)).toEqual([{ id: "inv_2042" }, { id: "inv_2042" }]);
    expect(
      new Set((await api.requestsTo("POST /emails")).map(({ idempotencyKey }) => idempotencyKey)).size,
    ).toBe(1);
  });
});

describe.each([
  ["Stop", ({ chat }) => chat.stop()],
  ["a dropped connection", ({ sockets }) => sockets.at(-1).destroy()],
  [
    "a reload",
    (session) => {
      const { chat } = session;
      session.reload();
      return chat.stop();
    },
  ],
])("after %s during step two", (_, interrupt) => {
  async function interrupted(policy) {
    const { api, session } = await setUp([{ route: "POST /invoices", kind: "slow" }], policy);
    const reply = session.say("Invoice Acme", [send()]);
    await vi.waitFor(async () => {
      expect(await api.made()).toEqual(["Customer", "Invoice"]);
      expect(JSON.stringify(session.chat.messages)).toContain('"label":"Create invoice","status":"unknown"');
    }, 10_000);
    await interrupt(session);
    await reply;
    return { api, session };
  }

  test("the tool is blocked whatever the input, and the model is told what exists", async () => {
    const { api, session } = await interrupted({});
    await session.say("Just send it", [send(), send({ customer: "Globex", email: "x@globex.example" })]);
    expect(await api.made()).toEqual(["Customer", "Invoice"]);
    expect(session.toolsWereOff()).toBe(true);
    const { value } = session.model.doStreamCalls[1].prompt.find(({ role }) => role === "tool").content[0]
      .output;
    expect(value).toMatchObject({ outcome: "unknown", retryable: false, completed: { ids: ["cus_2041"] } });
  });

  test.each([{ plan: INVOICE_PLAN }, {}])(
    "a checker settles it, and only the rest runs (%o)",
    async (policy) => {
      const { api, session } = await interrupted({ ...policy, checked: true });
      await session.choose({ action: "check_status" }, [send()]);
      expect(await api.made()).toEqual(EACH_ONCE);
      expect(session.outputs().at(-1)).toEqual({ id: "inv_2042" });
    },
  );

  test("the person settles it, and is asked about the step that may have run unseen", async () => {
    const { api, session } = await interrupted({});
    await session.choose({ action: "settle", settlement: { status: "completed", id: "inv_2042", step: 1 } }, [
      send(),
    ]);
    expect(session.outputs().at(-1).problem.steps.at(-1)).toEqual({
      label: "Email invoice",
      status: "unknown",
    });
    await session.choose({ action: "settle", settlement: { status: "not_started", step: 2 } }, [send()]);
    expect(await api.made()).toEqual(EACH_ONCE);
  });
});

test("work that the server finished after the last checkpoint is not done again", async () => {
  const { api, session } = await setUp([{ route: "POST /invoices", kind: "slow" }], { checked: true });
  const reply = session.say("Invoice Acme", [send()]);
  await vi.waitFor(() => expect(JSON.stringify(session.chat.messages)).toContain("Create invoice"), 10_000);
  // The page freezes here, as behind a half-open connection, while the server carries on.
  session.reload();
  await reply;
  await session.say("Are you there?", [send()]);
  expect(await api.made()).toEqual(EACH_ONCE);
  expect(session.outputs().at(-1)).toEqual({ id: "inv_2042" });
});

test("another customer's invoice is not finished with this one's records", async () => {
  const { api, session } = await setUp([limited()]);
  const other = send({ customer: "Globex", email: "ap@globex.example" });
  await session.say("Invoice both", [send()], [other]);
  expect(session.outputs()[1]).toMatchObject({ refused: true, problem: { outcome: "partial" } });
  await session.choose({ action: "resume" }, [send()], [other]);
  expect(await api.made()).toEqual([...EACH_ONCE, ...EACH_ONCE]);
});

test("skipping frees the tool for other work, but not for what was skipped", async () => {
  const { api, session } = await setUp([limited()]);
  await session.say("Invoice Acme", [send()]);
  await session.choose(
    { action: "skip" },
    [send()],
    [send({ customer: "Globex", email: "ap@globex.example" })],
  );
  expect(await api.made()).toEqual(["Customer", "Invoice", ...EACH_ONCE]);
});

describe("an input that may be a rewording or may be other work", () => {
  const summaries = async (api) =>
    (await api.books()).records.filter(({ type }) => type === "Customer").map(({ summary }) => summary);

  test("never takes the earlier call's records, and runs only when the person says that it is new", async () => {
    const { api, session } = await setUp([limited()]);
    const globex = send({ customer: "Globex" });
    await session.say("Invoice both", [send()], [globex], [globex]);
    expect(await api.made()).toEqual(EACH_ONCE);
    expect(session.outputs().slice(1)).toMatchObject([
      { refused: true, problem: { outcome: "completed" } },
      { problem: { code: "possible_repeat", outcome: "not_started" } },
    ]);
    await session.choose({ action: "choose", choice: "run" }, [globex], [globex]);
    expect(await summaries(api)).toEqual(["Acme", "Globex"]);
  });

  test("is told apart without asking where the host gives an identity", async () => {
    const { api, session } = await setUp([limited()], { identity: ({ customer }) => customer });
    await session.say(
      "Invoice both",
      [send()],
      [send({ customer: "Globex" })],
      [send({ quantity: 4 })],
      [send({ customer: "Globex" })],
    );
    expect(await summaries(api)).toEqual(["Acme", "Globex"]);
    expect(await api.made()).toEqual([...EACH_ONCE, ...EACH_ONCE]);
  });
});

test("an answer settles its own card's write when every call has the same ID", async () => {
  const runs = [];
  const lost = (name) =>
    tool({
      inputSchema: z.object({}),
      execute: () => runs.push(name) && new Response(null, { status: 504 }),
    });
  const tools = { mail: lost("mail"), pay: lost("pay") };
  const session = await startChat({ tools, effects: { mail: "write", pay: "write" }, newId: () => "call_0" });
  await session.say("Mail", [["mail", {}]]);
  await session.say("Pay", [["pay", {}]]);
  const answer = {
    action: "settle",
    settlement: { status: "not_started" },
    messageId: session.chat.messages[1].id,
  };
  await session.choose(answer, [
    ["pay", {}],
    ["mail", {}],
  ]);
  expect(runs).toEqual(["mail", "pay", "mail"]);
});

test("nothing is sent before retryAt, even on the person's choice", async () => {
  const { api, session } = await setUp([limited(60)]);
  await session.say("Invoice Acme", [send()], [send()]);
  await session.choose({ action: "resume" }, [send()]);
  expect(await api.requestsTo("POST /emails")).toHaveLength(1);
});

test("a choice unlocks one attempt after a permanent failure, and typed text none", async () => {
  const { api, session } = await setUp([{ route: "POST /emails", kind: "forbidden", times: 9 }]);
  const attempts = async () => (await api.requestsTo("POST /emails")).length;
  await session.say("Invoice Acme", [send()]);
  await session.say("It's fixed now, try again", [send()]);
  expect(await attempts()).toBe(1);
  await session.choose({ action: "settle", settlement: { status: "fixed" } }, [send(), send()]);
  await session.say("Again", [send()]);
  expect(await attempts()).toBe(2);
});

test("the same write runs again in a new task, or when the host calls it repeatable", async () => {
  const fresh = await setUp([]);
  await fresh.session.say("Invoice Acme", [send()]);
  await fresh.session.say("And once more", [send()]);
  const repeatable = await setUp([], { repeatable: true });
  await repeatable.session.say("Invoice Acme twice", [send(), send()]);
  expect([await fresh.api.made(), await repeatable.api.made()]).toEqual(
    Array(2).fill([...EACH_ONCE, ...EACH_ONCE]),
  );
});
