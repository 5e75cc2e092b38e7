import { cpus } from "node:os";
import { findProblem, nextActions, readProblem, toAgentPayload, toProblem } from "../dist/core.js";
import { guardTools, stepsOf } from "../dist/server/index.js";
import { timeInBrowser } from "./browser.js";
import { KIT_SOURCES, sizeOf } from "./bundle.js";
import { conversation, question } from "./conversation.js";
import { failures, success } from "./inputs.js";
import { journalMemory, stepCosts } from "./journals.js";
import { timeInNode } from "./timeInNode.js";

const PEERS = ["radix", "mantine", "mui"];
const CARDS = ["ProblemView", "ProblemCard"];
const SKIP_OFFSCREEN = ".alert { content-visibility: auto; contain-intrinsic-size: auto 200px }";
const LAY_OUT_ALL = ".pui { content-visibility: visible !important }";

const round = (value) => Number(value.toPrecision(3));
const fromKeys = (keys, valueFor) => Object.fromEntries(keys.map((key) => [key, valueFor(key)]));

function print(title, rows) {
  console.log(`\n${title}`);
  console.table(rows);
}

async function sizes() {
  const mantineCss = ["baseline", "default-css-variables", "global", "UnstyledButton", "Button", "Alert"];
  const sources = {
    ...KIT_SOURCES,
    radix: 'import "@radix-ui/themes/styles.css"; export { Button, Callout, Theme } from "@radix-ui/themes";',
    mantine: `${mantineCss.map((name) => `import "@mantine/core/styles/${name}.css";`).join("")}
      export { Alert, Button, MantineProvider } from "@mantine/core";`,
    mui: 'export { Alert, AlertTitle, Button } from "@mui/material";',
  };
  const rows = {};
  for (const [name, source] of Object.entries(sources))
    rows[name] = { KB: round((await sizeOf(source)) / 1000) };
  print("Size with CSS, min+gzip, React external", rows);
}

async function rendering() {
  const pages = ["plain", ...PEERS, ...CARDS];
  const variants = {
    "mount, all laid out": (page) => ({ page, task: "mount", css: LAY_OUT_ALL }),
    "the same, peers bare": (page) => ({ page, task: "mount bare", css: LAY_OUT_ALL }),
    "mount, off-screen skipped": (page) => ({ page, task: "mount", css: SKIP_OFFSCREEN }),
    "500 tokens, 50 cards": (page) => ({ page, task: "stream" }),
  };
  const cases = Object.entries(variants).flatMap(([name, caseFor]) =>
    pages.map((page) => [page + name, caseFor(page)]),
  );
  const ms = await timeInBrowser(Object.fromEntries(cases));
  const rows = fromKeys(Object.keys(variants), (name) => {
    const best = Math.min(...PEERS.map((page) => ms[page + name]));
    const againstBest = (page) => `${round(ms[page + name])} (${(ms[page + name] / best).toFixed(2)}×)`;
    return { ...fromKeys(pages, (page) => round(ms[page + name])), ...fromKeys(CARDS, againstBest) };
  });
  print("1,000 cards, in ms of main-thread CPU, and against the best peer", rows);
}

async function tasksOf(page, title, tasks) {
  const ms = await timeInBrowser(fromKeys(tasks, (task) => ({ page, task })));
  print(
    `${title}, in ms of main-thread CPU`,
    fromKeys(tasks, (task) => ({ ms: round(ms[task]) })),
  );
}

async function reading() {
  const rows = {};
  for (const [name, make] of [["a success", () => success], ...Object.entries(failures)]) {
    const values = Array.from({ length: 5000 }, (_, n) => make(n));
    const texts = values.map((value) => JSON.stringify(value));
    const read = name === "a success" ? findProblem : toProblem;
    const us = await timeInNode({
      parse: (n) => JSON.parse(texts[n % 5000]),
      read: (n) => read(values[n % 5000]),
    });
    rows[`${read.name}, ${name}`] = { µs: round(us.read), "times JSON.parse": round(us.read / us.parse) };
  }
  print("Reading", rows);
}

async function otherInterfaces() {
  const body = JSON.stringify(failures["a problem document"](1));
  const small = toProblem(JSON.parse(body));
  const steps = Array.from({ length: 10_000 }, (_, row) => ({ status: "completed", id: `con_${row}` }));
  const large = toProblem({ type: "about:blank", status: 429, steps });

  async function execute({ count }, options) {
    for (let index = 0; index < count; index++) await stepsOf(options)(`Row ${index}`, () => `id_${index}`);
    return success;
  }
  async function guardedCall(length, count) {
    const { messages, entries } = await conversation(length);
    const options = {
      chatId: "chat",
      // It keeps nothing, so that each call meets the same chat.
      journal: { read: async (_chatId, skip) => entries.slice(skip), append: async () => true },
      messages: [...messages, question("new")],
      writer: { write: JSON.stringify },
      effects: { send: "write" },
    };
    return () => guardTools({ send: { execute } }, options).send.execute({ count }, { toolCallId: "new" });
  }
  const us = await timeInNode({
    readProblem: () => readProblem(new Response(body, { status: 422 })),
    "Response.json() alone": () => new Response(body, { status: 422 }).json(),
    nextActions: () => nextActions(small),
    toAgentPayload: () => toAgentPayload(small),
    "toAgentPayload, 10,000 IDs": () => toAgentPayload(large),
    "guardTools and a call, 20 messages": await guardedCall(20, 3),
    "guardTools and a call, 200 messages": await guardedCall(200, 3),
    "guardTools and a call, 2,000 messages": await guardedCall(2000, 3),
    "a guarded call of 200 steps": await guardedCall(0, 200),
  });
  print(
    "Other interfaces",
    fromKeys(Object.keys(us), (name) => ({ µs: round(us[name]) })),
  );
}

const SECTIONS = {
  sizes,
  rendering,
  batches: () =>
    tasksOf("ProblemCard", "A batch, read and shown", [
      "card",
      "parse 10000",
      "batch 10000",
      "parse 100000",
      "batch 100000",
    ]),
  bindings: () =>
    tasksOf(
      "bindings",
      "The chat binding (opening, and 500 tokens) and the hooks (200 of them, 21 renders)",
      [
        ...["open 20", "open 2000", "tokens 20", "tokens 2000"],
        ...["useQuery", "useProblemQuery", "useMutation", "useProblemMutation"],
      ],
    ),
  threads: () =>
    tasksOf(
      "threads",
      "The other bindings (opening, and 100 tokens), and one call of a tool that the page answers",
      ["langgraph", "ag-ui", "tanstack-ai"]
        .flatMap((stack) => [`${stack} open`, `${stack} tokens`])
        .concat("page tool")
        .flatMap((task) => [`${task} 200`, `${task} 2000`]),
    ),
  reading,
  other: otherInterfaces,
  async journals() {
    print("The guard's cost for a step, in ms", await stepCosts(round));
    print("The default journal after 100,000 chats", await journalMemory(round));
  },
};

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(SECTIONS)) await SECTIONS[name]();
