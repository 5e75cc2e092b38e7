import { QueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { describe, expect, test } from "vitest";
import { useProblemMutation } from "../query/index.js";
import { open, openChat, until } from "../testing/page.js";
import { ALICE, BOB, startBooks } from "../testing/startBooks.js";
import { startChat, toolFor } from "../testing/startChat.js";
import { ProblemCard, ProblemView } from "../ui/index.js";

// One table, three adapters. Each is driven through its cards, as a person would.

function Form({ options, client, onHook }) {
  const hook = useProblemMutation(options, client);
  onHook(hook);
  return <ProblemView problem={hook.problem} handlers={hook.handlers} />;
}

function BareCard({ run, checkStatus, onSend }) {
  const [failure, setFailure] = useState();
  onSend(async (input) => {
    const response = await run(input, { idempotencyKey: "key" });
    setFailure(response.ok ? undefined : { response, input });
  });
  const handlers = {
    retry: () => run(failure.input, { idempotencyKey: "key" }),
    check_status: checkStatus && (() => checkStatus({ idempotencyKey: "key" })),
  };
  return <ProblemCard problem={failure?.response} handlers={handlers} />;
}

const ADAPTERS = {
  async hook(run, policy) {
    let hook;
    const options = { effect: "write", mutationFn: run, ...policy };
    const page = open(
      <Form options={options} client={new QueryClient()} onHook={(latest) => (hook = latest)} />,
    );
    return {
      ...page,
      send: (input) =>
        hook.mutateAsync(input).then(
          () => "success",
          () => "no success",
        ),
      async press(label, on) {
        await page.press(label, on);
        await until(() => expect(hook.isPending).toBe(false));
      },
    };
  },
  async guard(run, policy) {
    const session = await startChat({
      tools: { run: toolFor(run) },
      effects: { run: { effect: "write", ...policy } },
    });
    const page = openChat(session);
    return {
      ...page,
      async send(input) {
        await session.say("Do it", [["run", input]]);
        return session.outputs().at(-1)?.problem ? "no success" : "success";
      },
      press: (label, on) => page.press(label, { on }),
    };
  },
  async card(run, policy) {
    let latest;
    const app = open(<BareCard run={run} {...policy} onSend={(send) => (latest = send)} />);
    return { ...app, send: (input) => latest(input) };
  },
};

const limited = (kind) => ({ kind, status: 429 });
const lost = (kind, lands) => ({ kind, status: 504, lands });
const BY_EMAIL = { identity: ({ email }) => email };
const ALICE_ONCE = ["customer alice", "invoice alice 3"];
const BOTH = ["customer alice", "customer bob", "invoice bob 3", "invoice alice 3"];
const QUESTION = /Is this a change, or something new\?/;
const AMEND = "Finish the earlier one with these changes";
const CONTINUE = "Continue with the rest";

async function switchesCustomer(app) {
  await app.send({ ...ALICE, days: 0 });
  expect(await app.send(BOB)).toBe("no success");
  await app.shows(/bob@example.com \(was alice@example.com\).*Create customercus_1/);
  await app.press("Start a new one");
  await app.shows(/alice@example.com.*cus_1/);
}

async function correctsDays(app) {
  await app.send({ ...ALICE, days: 0 });
  expect(await app.send(ALICE)).toBe("no success");
  await app.shows(/Days3 \(was 0\).*keeps these, with their earlier values.*cus_1/);
  await app.press(AMEND);
}

const ONE_REQUEST = [
  {
    name: "a refusal is tried again",
    faults: [limited("payment")],
    async play(app) {
      await app.send(ALICE);
      await app.press("Try again");
    },
    made: ["payment alice"],
  },
  {
    name: "a lost answer is confirmed by the person",
    faults: [lost("payment", true)],
    async play(app) {
      await app.send(ALICE);
      await app.press("Not sure");
      expect(app.buttons()).not.toContain("Try again");
      await app.press("It went through");
      await until(() => expect(app.cards()).toEqual([expect.stringContaining("resolved: It went through")]));
    },
    made: ["payment alice"],
  },
  {
    name: "a lost request is denied, and sent once more",
    faults: [lost("payment", false)],
    async play(app) {
      await app.send(ALICE);
      await app.press("It did not");
      await app.press("Try again");
    },
    made: ["payment alice"],
  },
  {
    name: "a retry whose answer is lost is in doubt again",
    faults: [limited("payment"), lost("payment", true)],
    async play(app) {
      await app.send(ALICE);
      await app.press("Try again");
      await app.shows(/may have gone through/);
      await app.press("Leave it unconfirmed");
      await until(() => expect(app.cards().at(-1)).toContain("resolved: Left unconfirmed"));
    },
    made: ["payment alice"],
  },
  {
    name: "a fixed cause allows another attempt",
    faults: [{ kind: "payment", status: 402 }],
    async play(app, adapter) {
      await app.send(ALICE);
      await app.press("It’s fixed now");
      // In a chat, the agent carries on by itself.
      if (adapter !== "guard") await app.press("Try again");
    },
    made: ["payment alice"],
  },
  {
    name: "a reply cannot call itself a read, or settled",
    faults: [
      {
        ...lost("payment", true),
        body: {
          type: "about:blank",
          kind: "timeout",
          recovery: "retry_later",
          duration: "temporary",
          outcome: "unknown",
          readOnly: true,
          idempotent: true,
          settled: "skipped",
        },
      },
    ],
    async play(app) {
      await app.send(ALICE);
      await app.shows(/Did it go through\?/);
      await app.press("It went through");
    },
    made: ["payment alice"],
  },
];

const WITH_MEMORY = [
  {
    name: "half-done work is continued, whatever was sent in between",
    faults: [limited("invoice")],
    async play(app) {
      await app.send(ALICE);
      await app.send(BOB);
      await app.press("Don’t send it");
      await app.press(CONTINUE);
    },
    made: ALICE_ONCE,
  },
  {
    name: "an equal input continues half-done work",
    faults: [limited("invoice")],
    async play(app) {
      await app.send(ALICE);
      expect(await app.send({ days: 3, email: ALICE.email })).toBe("success");
    },
    made: ALICE_ONCE,
  },
  {
    name: "a second customer is asked about",
    play: switchesCustomer,
    made: BOTH.slice(0, 3),
    staysOpen: true,
  },
  {
    name: "a second customer is asked about when the failure names no field",
    faults: [{ kind: "invoice", status: 422 }],
    play: switchesCustomer,
    made: BOTH.slice(0, 3),
    staysOpen: true,
  },
  {
    name: "with an identity, a second customer runs, and the first keeps its card",
    policy: BY_EMAIL,
    faults: [limited("invoice")],
    async play(app) {
      await app.send(ALICE);
      expect(await app.send(BOB)).toBe("success");
      await app.press(CONTINUE, "alice");
    },
    made: BOTH,
  },
  {
    name: "identities that differ only in punctuation are different work",
    policy: BY_EMAIL,
    faults: [limited("invoice")],
    async play(app) {
      await app.send({ email: "C++", days: 3 });
      await app.send({ email: "C#", days: 3 });
    },
    made: ["customer C++", "customer C#", "invoice C# 3"],
    staysOpen: true,
  },
  {
    name: "a correction finishes the earlier work when the person says so",
    play: correctsDays,
    made: ALICE_ONCE,
  },
  {
    name: "with an identity, a correction of the rejected field needs no question",
    policy: BY_EMAIL,
    async play(app) {
      await app.send({ ...ALICE, days: 0 });
      expect(await app.send(ALICE)).toBe("success");
    },
    made: ALICE_ONCE,
  },
  {
    name: "with an identity, a change to any other field is asked about",
    policy: BY_EMAIL,
    faults: [limited("invoice")],
    async play(app) {
      await app.send(ALICE);
      expect(await app.send({ ...ALICE, days: 5 })).toBe("no success");
      await app.press(AMEND);
    },
    made: ["customer alice", "invoice alice 5"],
  },
  {
    name: "a corrected identity may be the same work",
    policy: BY_EMAIL,
    faults: [
      { kind: "invoice", status: 422, body: { errors: [{ pointer: "/email", detail: "No such mailbox." }] } },
    ],
    async play(app) {
      await app.send(ALICE);
      await app.send({ ...ALICE, email: "alice@example.org" });
      await app.press(AMEND);
    },
    made: ALICE_ONCE,
  },
  {
    name: "work in doubt is never finished with another input, and blocks only itself",
    faults: [lost("invoice", false)],
    async play(app) {
      await app.send(ALICE);
      expect([await app.send(ALICE), await app.send(BOB)]).toEqual(["no success", "no success"]);
      await app.shows(QUESTION);
      expect(app.buttons()).not.toContain(AMEND);
      await app.press("Start a new one");
      await app.press("It did not");
      await app.press(CONTINUE);
    },
    made: BOTH,
  },
  {
    name: "work that was left unconfirmed is a rival only to an equal input",
    faults: [lost("invoice", true)],
    async play(app) {
      await app.send(ALICE);
      await app.press("Leave it unconfirmed");
      expect([await app.send(BOB), await app.send(ALICE)]).toEqual(["success", "no success"]);
      await app.press("Don’t send it");
    },
    made: [...ALICE_ONCE, "customer bob", "invoice bob 3"],
  },
  {
    name: "a check finds the last step, and nothing is left to do",
    checks: true,
    faults: [lost("invoice", true)],
    async play(app) {
      await app.send(ALICE);
      await app.press("Check status");
      await until(() =>
        expect(app.cards()).toEqual([expect.stringMatching(/It went through.*cus_1 and inv_2/)]),
      );
    },
    made: ALICE_ONCE,
  },
  {
    name: "a check only checks",
    checks: true,
    faults: [lost("customer", true)],
    async play(app, _, books) {
      await app.send(ALICE);
      await app.press("Check status");
      await app.shows(/cus_1.*Not started/);
      expect(books.made()).toEqual(["customer alice"]);
      await app.press(CONTINUE);
    },
    made: ALICE_ONCE,
  },
  {
    name: "an ID that was cut off is asked for before the next step",
    faults: [{ kind: "customer", cut: true }],
    async play(app) {
      expect(await app.send(ALICE)).toBe("no success");
      await app.shows(/What ID did “Create customer” get\?/);
      expect(await app.send(ALICE)).toBe("no success");
      app.typeId("cus_1");
      await app.press("Use this ID");
      await app.press(CONTINUE);
    },
    made: ALICE_ONCE,
  },
  {
    name: "an ID that was cut off is found by a check",
    checks: true,
    faults: [{ kind: "customer", cut: true }],
    async play(app) {
      await app.send(ALICE);
      await app.press("Check status");
      await app.press(CONTINUE);
    },
    made: ALICE_ONCE,
  },
  {
    name: "an answer with no ID sends nothing until the person says that there is none",
    faults: [lost("customer", true)],
    async play(app) {
      await app.send(ALICE);
      await app.press("It went through");
      await app.shows(/An ID is needed/);
      expect(app.buttons()).not.toContain(CONTINUE);
      await app.press("It has none");
      await app.press(CONTINUE);
    },
    made: ["customer alice", 'invoice "" 3'],
  },
  {
    name: "a step that made a failed record has failed",
    faults: [
      {
        kind: "customer",
        status: 201,
        body: { id: "cus_9", status: "failed", error: { code: "card_declined" } },
      },
    ],
    async play(app) {
      expect(await app.send(ALICE)).toBe("no success");
      await app.shows(/Create customerFailed/);
    },
    made: [],
    staysOpen: true,
  },
];

describe.each(Object.keys(ADAPTERS))("through the %s", (adapter) => {
  const rows = [
    ...ONE_REQUEST.map((row) => ({ ...row, run: "pay" })),
    ...(adapter === "card" ? [] : WITH_MEMORY.map((row) => ({ ...row, run: "invoice" }))),
  ];
  test.each(rows)("$name", async ({ faults = [], run, policy, checks, play, made, staysOpen }) => {
    const books = await startBooks(...faults);
    const app = await ADAPTERS[adapter](books[run], { ...policy, checkStatus: checks && books.checkStatus });
    await play(app, adapter, books);
    if (!staysOpen) await app.showsNothingOpen();
    await until(() => expect(books.made()).toEqual(made));
  });
});
