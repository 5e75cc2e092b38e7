import type { ChatState, Journal } from "./Ledger.js";

export interface JournalOptions {
  /** How long a chat is kept after its last entry. Defaults to 30 days. */
  ttlMs?: number;
}

export const DEFAULT_TTL_MS = 30 * 86_400_000;

/** What a chat and an entry cost besides their text. */
const OVERHEAD = 200;

interface StoredChat {
  entries: string[];
  size: number;
  expiresAt: number;
}

/** A journal in this process's memory. `maxBytes` defaults to 64 MiB, and running work is never evicted. */
export function memoryJournal({
  ttlMs = DEFAULT_TTL_MS,
  maxBytes = 2 ** 26,
}: JournalOptions & { maxBytes?: number } = {}): Journal {
  // Each is in the order of last use.
  const shelves: Record<ChatState, Map<string, StoredChat>> = {
    finished: new Map(),
    open: new Map(),
    running: new Map(),
  };
  const { finished, open, running } = shelves;
  let size = 0;

  function remove(chatId: string): void {
    for (const shelf of [finished, open, running]) {
      size -= shelf.get(chatId)?.size ?? 0;
      shelf.delete(chatId);
    }
  }

  function find(chatId: string): StoredChat | undefined {
    const chat = finished.get(chatId) ?? open.get(chatId) ?? running.get(chatId);
    if (!chat || chat.expiresAt > Date.now()) return chat;
    remove(chatId);
  }

  function evict(): void {
    // Freeing a tenth at a time keeps this rare.
    const target = size > maxBytes ? maxBytes * 0.9 : maxBytes;
    for (const shelf of [finished, open, running]) {
      for (const [chatId, { expiresAt }] of shelf) {
        if (expiresAt > Date.now() && (size <= target || shelf === running)) break;
        remove(chatId);
      }
    }
  }

  return {
    local: true,
    read: async (chatId, skip) => find(chatId)?.entries.slice(skip) ?? [],
    async append(chatId, count, entry, state) {
      const chat = find(chatId) ?? { entries: [], size: chatId.length + OVERHEAD, expiresAt: 0 };
      if (chat.entries.length !== count) return false;
      remove(chatId);
      // The others go first, so that this chat is not forgotten in the middle of its request.
      if (count === 0 || size > maxBytes) evict();
      chat.entries.push(entry);
      chat.size += entry.length + OVERHEAD / 4;
      chat.expiresAt = Date.now() + ttlMs;
      shelves[state].set(chatId, chat);
      size += chat.size;
      return true;
    },
    delete: async (chatId) => remove(chatId),
  };
}

const SHARED = Symbol.for("problem-ui.journal");

/** The journal of a route that names none. It outlives hot reloads, and every bundle in the process shares it. */
export function defaultJournal(): Journal {
  const process = globalThis as { [SHARED]?: Journal };
  process[SHARED] ??= memoryJournal();
  return process[SHARED];
}
