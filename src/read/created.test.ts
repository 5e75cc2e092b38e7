import { expect, test } from "vitest";
import { readSuccess } from "./readSuccess.js";

const read = (value, earlier) => readSuccess(value, { effect: "write" }, new Set(earlier));
const reply = (text) => new Response(text, { status: 201, headers: { "content-type": "application/json" } });

test.each([
  "a_1",
  { id: "a_1", messageId: "m_2" },
  { _id: "a_1" },
  { sid: "a_1", account_sid: "m_2" },
  { uuid: "a_1" },
  { Id: "a_1" },
  { customerId: "a_1", requestId: "m_2", amountPaid: 3 },
  { customer_id: "a_1" },
  { customer: { id: "a_1" } },
  { data: { order: { id: "a_1" } }, meta: {} },
  [{ id: "a_1" }],
])("finds the ID in %j, as a value or as a body", async (body) => {
  expect([(await read(body)).id, (await read(Response.json(body))).id]).toEqual(["a_1", "a_1"]);
});

test.each([
  [undefined],
  [{ ok: true }],
  [{ userId: "a_1", teamId: "b_2" }],
  [[{ id: "a_1" }, { id: "b_2" }]],
  [new Response("OK")],
  [new Response(null, { status: 204 })],
])("finds none in %j", async (value) => {
  const { id, idLost } = await read(value);
  expect([id, idLost]).toEqual([undefined, undefined]);
});

test("passes over the IDs of earlier steps", async () => {
  expect(await read({ invoiceId: "inv_2", customerId: "cus_1" }, ["cus_1"])).toEqual({ id: "inv_2" });
  expect(await read({ sent: true, customer: { id: "cus_1" } }, ["cus_1"])).toEqual({});
});

test("keeps a long number exact, or says that it is lost", async () => {
  expect((await read(reply('{"id": 1234567890123456789}'))).id).toBe("1234567890123456789");
  expect((await read({ id: 1234567890123456789n })).id).toBe("1234567890123456789");
  expect(await read(JSON.parse('{"id": 1234567890123456789}'))).toEqual({ idLost: true });
});

test("a cut body has lost its ID", async () => {
  expect(await read(reply('{"id": "cus_'))).toEqual({ idLost: true });
});

test("a write that made a failed record has failed, and a read that found one has not", async () => {
  const record = { id: "pay_1", status: "failed", error: { code: "card_declined" } };
  expect((await read(Response.json(record))).problem).toMatchObject({ kind: "needs_decision" });
  expect((await readSuccess(record, { effect: "read" })).problem).toBeUndefined();
});
