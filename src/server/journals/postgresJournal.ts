import type { Journal } from "../../recovery/Ledger.js";
import { DEFAULT_TTL_MS, type JournalOptions } from "../../recovery/memoryJournal.js";

/** A `Pool` or a `Client` of `pg`, by shape. */
export interface PostgresClient {
  query(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
}

const CREATE = `CREATE TABLE IF NOT EXISTS problem_ui_journal (
  chat_id text NOT NULL,
  position integer NOT NULL,
  entry text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (chat_id, position)
)`;

const READ = "SELECT entry FROM problem_ui_journal WHERE chat_id = $1 AND position >= $2 ORDER BY position";

/** The primary key lets one writer have a position, and the lock keeps the entry before it from being deleted. */
const APPEND = `INSERT INTO problem_ui_journal (chat_id, position, entry)
  SELECT $1, $2::integer, $3
  WHERE $2::integer = 0
     OR EXISTS (SELECT FROM problem_ui_journal WHERE chat_id = $1 AND position = $2::integer - 1 FOR KEY SHARE)
  ON CONFLICT DO NOTHING
  RETURNING position`;

const EXPIRE = `DELETE FROM problem_ui_journal WHERE chat_id IN (
  SELECT chat_id FROM problem_ui_journal GROUP BY chat_id
  HAVING max(created_at) < now() - $1::float * interval '1 millisecond'
)`;

const UNDEFINED_TABLE = "42P01";
const SWEEP_MS = 3_600_000;

/** By client, because a route may make its journal anew for each request. */
const sweptAt = new WeakMap<PostgresClient, number>();

/** A journal in the table `problem_ui_journal`, which it creates if there is none. */
export function postgresJournal(
  client: PostgresClient,
  { ttlMs = DEFAULT_TTL_MS }: JournalOptions = {},
): Journal {
  async function query(text: string, values: unknown[]): Promise<Record<string, unknown>[]> {
    try {
      return (await client.query(text, values)).rows;
    } catch (error) {
      if ((error as { code?: string }).code !== UNDEFINED_TABLE) throw error;
      // If another server wins the race to create it, the table exists all the same.
      const refusal = await client.query(CREATE).then(
        () => undefined,
        (reason: unknown) => reason,
      );
      return (await client.query(text, values).catch((again) => Promise.reject(refusal ?? again))).rows;
    }
  }

  function sweep(): void {
    if (Date.now() - (sweptAt.get(client) ?? 0) < Math.min(ttlMs, SWEEP_MS)) return;
    sweptAt.set(client, Date.now());
    query(EXPIRE, [ttlMs]).catch((error) =>
      console.error("problem-ui: old chats could not be expired.", error),
    );
  }

  return {
    read: async (chatId, skip) => (await query(READ, [chatId, skip])).map(({ entry }) => entry as string),
    async append(chatId, count, entry) {
      const rows = await query(APPEND, [chatId, count, entry]);
      sweep();
      return rows.length > 0;
    },
    async delete(chatId) {
      await query("DELETE FROM problem_ui_journal WHERE chat_id = $1", [chatId]);
    },
  };
}
