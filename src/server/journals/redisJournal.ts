import type { Journal } from "../../recovery/Ledger.js";
import { DEFAULT_TTL_MS, type JournalOptions } from "../../recovery/memoryJournal.js";

/** A connected client or cluster of `redis`, by shape. */
export interface RedisClient {
  lRange(key: string, start: number, stop: number): Promise<unknown[]>;
  eval(script: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
  del(key: string): Promise<unknown>;
}

/** Redis runs a script as one atomic act. */
const APPEND = `if redis.call("LLEN", KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
redis.call("RPUSH", KEYS[1], ARGV[2])
redis.call("PEXPIRE", KEYS[1], ARGV[3])
return 1`;

const keyFor = (chatId: string): string => `problem-ui:journal:${chatId}`;

/** A journal with one list for each chat, under `problem-ui:journal:`. */
export function redisJournal(client: RedisClient, { ttlMs = DEFAULT_TTL_MS }: JournalOptions = {}): Journal {
  return {
    read: async (chatId, skip) => (await client.lRange(keyFor(chatId), skip, -1)).map(String),
    async append(chatId, count, entry) {
      const values = [String(count), entry, String(Math.ceil(ttlMs))];
      return (await client.eval(APPEND, { keys: [keyFor(chatId)], arguments: values })) === 1;
    },
    async delete(chatId) {
      await client.del(keyFor(chatId));
    },
  };
}
