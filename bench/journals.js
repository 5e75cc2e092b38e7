import { createChatGuard, defaultJournal } from "../dist/server/index.js";
import { connect } from "../e2e/journals/connect.js";
import { startPostgres, startRedis } from "../e2e/journals/databases.js";
import { median } from "./browser.js";

const messages = [{ id: "message", role: "user", parts: [] }];

/** One request with one write, whose steps cost nothing themselves. Gives the milliseconds that the write took. */
async function write(chatId, journal, steps) {
  const checkpoint = (_id, data) => JSON.stringify(data);
  const guard = createChatGuard({
    chatId,
    journal,
    messages,
    tools: { send: { effect: "write" } },
    checkpoint,
  });
  await guard.opened;
  const start = performance.now();
  await guard.run(
    { id: "call", tool: "send", input: { email: `${chatId}@example.com`, days: 3 } },
    async (_, { step }) => {
      for (let row = 0; row < steps; row++) await step(`Row ${row}`, () => ({ id: `row_${row}` }));
      return { sent: steps };
    },
  );
  return performance.now() - start;
}

export async function stepCosts(round) {
  const rows = {};
  for (const [name, start] of Object.entries({ memory() {}, PostgreSQL: startPostgres, Redis: startRedis })) {
    const database = await start();
    const { journal, close } = await connect(database?.url);
    rows[name] = {};
    for (const steps of [3, 200, 2000]) {
      const times = [];
      for (let run = 0; run < Math.max(5, 600 / steps); run++)
        times.push(await write(`${steps}-${run}`, journal, steps));
      rows[name][`${steps} steps`] = round(median(times) / steps);
    }
    await close();
    await database?.remove();
  }
  return rows;
}

/** Needs `node --expose-gc`. */
export async function journalMemory(round) {
  const heapMb = () => {
    gc();
    return process.memoryUsage().heapUsed / 2 ** 20;
  };
  const before = heapMb();
  const ids = (count) => Array.from({ length: count }, (_, chat) => `chat-${chat}`);
  for (const chatId of ids(100_000)) await write(chatId, undefined, 3);
  const heap = heapMb() - before;
  let kept = 0;
  for (const chatId of ids(100_000)) if ((await defaultJournal().read(chatId, 0)).length > 0) kept++;
  return { "three steps each": { "heap, MiB": round(heap), "chats kept": kept } };
}
