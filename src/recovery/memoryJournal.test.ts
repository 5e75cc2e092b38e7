import { expect, test } from "vitest";
import { memoryJournal } from "./memoryJournal.js";

test("when it is full, finished work goes first, then open work, and running work never", async () => {
  const journal = memoryJournal({ maxBytes: 10_000 });
  const add = (chatId, state) => journal.append(chatId, 0, "x".repeat(1000), state);
  const kept = async () =>
    Promise.all(["running", "open", "finished"].map(async (id) => (await journal.read(id, 0)).length));
  for (const state of ["running", "open", "finished"]) await add(state, state);
  for (let chat = 0; chat < 20; chat++) await add(`done ${chat}`, "finished");
  expect(await kept()).toEqual([1, 1, 0]);
  for (let chat = 0; chat < 20; chat++) await add(`busy ${chat}`, "running");
  expect(await kept()).toEqual([1, 0, 0]);
});
