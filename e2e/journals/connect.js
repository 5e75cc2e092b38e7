import pg from "pg";
import { memoryJournal, postgresJournal, redisJournal } from "problem-ui/server";
import { createClient } from "redis";

/** The journal for a database's URL, on the client that a host would have. With no URL, the one in memory. */
export async function connect(url, options) {
  if (!url) return { journal: memoryJournal(options), close() {} };
  if (url.startsWith("postgres")) {
    const pool = new pg.Pool({ connectionString: url }).on("error", () => {});
    return { journal: postgresJournal(pool, options), close: () => pool.end() };
  }
  const client = await createClient({ url })
    .on("error", () => {})
    .connect();
  return { journal: redisJournal(client, options), close: () => client.destroy() };
}
