import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { HttpAgent } from "@ag-ui/client";
import { ProblemView } from "problem-ui";
import { useAgentProblems } from "problem-ui/ag-ui";
import { expect, onTestFinished, test } from "vitest";
import Ajv from "../../../node_modules/ajv/dist/2020.js";
import schema from "../../../src/conversation/schema.json";
import { open, until } from "../../../src/testing/page.tsx";
import { startBooks } from "../../../src/testing/startBooks.ts";
import { findProgram } from "../../support/findProgram.js";

const python = findProgram({
  setting: "PYTHON_PATH",
  commands: ["python3"],
  debianPackage: "python3",
  advice: "Install Python 3",
});
const script = resolve(import.meta.dirname, "../../../examples/python/server.py");
const ajv = new Ajv().addSchema(schema, "wire");

function Cards({ agent }) {
  const problems = useAgentProblems(agent, { effects: { sendInvoice: "write" } });
  const calls = agent.messages.flatMap(({ toolCalls = [] }) => toolCalls);
  return calls.map(({ id }) => problems.of(id) && <ProblemView key={id} {...problems.of(id)} />);
}

async function invoiceAlice(...faults) {
  const books = await startBooks(...faults);
  const server = spawn(python, [script, "0"], {
    env: { ...process.env, BOOKS_URL: books.url, no_proxy: "*" },
  });
  onTestFinished(() => server.kill());
  const url = String((await once(server.stdout, "data"))[0]).trim();
  const agent = new HttpAgent({
    url,
    initialMessages: [{ id: "1", role: "user", content: "alice@example.com" }],
  });
  const page = open(<Cards agent={agent} />);
  await agent.runAgent();
  const finishes = async () => {
    await until(() => expect(page.cards()).toEqual([expect.stringMatching(/^resolved/)]));
    expect(books.made()).toEqual(["customer alice", "invoice alice"]);
  };
  return { agent, page, books, url, finishes };
}

test("half-done work shows its ID, and Continue does the rest once, even from a second tab", async () => {
  const { agent, page, books, url, finishes } = await invoiceAlice({ kind: "invoice", status: 429 });
  await page.shows(/cus_1.*Temporary/);
  const other = new HttpAgent({ url, threadId: agent.threadId, initialMessages: agent.messages });
  const otherPage = open(<Cards agent={other} />);
  await page.press("Continue with the rest");
  await finishes();
  await otherPage.press("Continue with the rest");
  await until(() => expect(otherPage.cards()).toEqual([expect.stringMatching(/^resolved/)]));
  expect(books.records).toHaveLength(2);

  const [, , result, choice] = agent.messages;
  expect(ajv.validate("wire", JSON.parse(result.content))).toBe(true);
  expect(ajv.validate("wire#/$defs/CardChoice", choice.metadata.problem)).toBe(true);
});

test("a step in doubt waits for the person's answer, whose ID the next step gets", async () => {
  const { page, finishes } = await invoiceAlice({ kind: "customer", status: 504, lands: true });
  await page.shows(/go through\?/);
  page.typeId("cus_1");
  await page.press("It went through");
  await page.press("Continue with the rest");
  await finishes();
});
