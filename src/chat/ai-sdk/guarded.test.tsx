import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { anyProblem } from "../../problem/testing/anyProblem.js";
import { smallReader } from "../../read/smallReader.js";
import { toProblem } from "../../read/toProblem.js";
import { openChat } from "../../testing/page.js";
import { startChat } from "../../testing/startChat.js";
import * as guarded from "./guarded.js";

// The test helpers now build their pages from the smaller entry.
vi.mock("./index.js", () => import("./guarded.js"));

describe("the guard's own scenarios", () => import("../../server/guard/faults.test.js"));

test("it has the same exports as the full entry", async () => {
  expect(Object.keys(guarded).sort()).toEqual(Object.keys(await vi.importActual("./index.js")).sort());
});

test("it reads any Problem of the guard's as the full reader does", () => {
  const effects = fc.constantFrom(undefined, "read", "write", "idempotent");
  const property = fc.property(anyProblem, effects, (given, effect) => {
    const problem = toProblem(given);
    expect(smallReader.toProblem(problem, { effect })).toEqual(toProblem(problem, { effect }));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("it reads any bare status as the full reader does", async () => {
  for (let status = 400; status < 600; status++) {
    const { kind, duration, outcome } = toProblem(new Response(null, { status }));
    const small = await smallReader.readFailure(new Response(null, { status }), undefined);
    expect(small).toMatchObject({ status, kind, duration, outcome });
  }
});

async function cardFor(route) {
  const session = await startChat({ route: () => route(session) });
  const page = openChat(session);
  await session.say("Hello");
  await page.shows(/./);
  return page.openCards()[0];
}

const SECRET = "postgres://admin:hunter2@10.0.0.5/books";

test("it reads a status and Retry-After, and shows no text of an unknown body", async () => {
  const card = await cardFor(
    () => new Response(`Down: ${SECRET}`, { status: 429, headers: { "retry-after": "90" } }),
  );
  expect(card).toMatch(/limit was reached.*Temporary.*(minute|second)/);
  expect(card).not.toMatch(/Down|hunter2/);
});

test("it reads a problem document, and redacts its text", async () => {
  const body = JSON.stringify({ title: "Your trial has ended", detail: `See ${SECRET} for more.` });
  const headers = { "content-type": "application/problem+json" };
  const card = await cardFor(() => new Response(body, { status: 402, headers }));
  expect(card).toMatch(/Your trial has ended.*Permanent/);
  expect(card).not.toContain("hunter2");
});

test("it reads a lost connection as a reply that may have done things", async () => {
  const card = await cardFor(({ sockets }) => sockets.at(-1).destroy() && new Response());
  expect(card).toMatch(/connection.*Check status/i);
});
