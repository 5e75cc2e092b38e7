import { expect, it } from "vitest";
import { read } from "../../testing/replies.js";

const reply = { deleted: 40, failures: [{ status: 409, reason: "The row has changed." }] };

it.each([200, 409])("knows that a %i which counts its work did some", async (status) => {
  expect(await read(status, reply)).toMatchObject({
    kind: "conflict",
    outcome: "partial",
    detail: "The row has changed.",
  });
});

it("is unsure when a row crashed", async () => {
  expect((await read(200, { ...reply, failures: [{ status: 500 }] }))?.outcome).toBe("unknown");
});

it("claims no work for a count of none, or for a time", async () => {
  const problems = [
    await read(409, { ...reply, deleted: 0 }),
    await read(409, { ...reply, deleted: 1930000000 }),
  ];
  expect(problems.map((problem) => problem?.outcome)).toEqual(["not_started", "not_started"]);
});

it("takes the same reply to a read for a report", async () => {
  expect(await read(200, reply, {}, { method: "GET" })).toBeUndefined();
});
