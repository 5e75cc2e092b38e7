import type { Journal } from "../../recovery/Ledger.js";
import { DEFAULT_TTL_MS, memoryJournal } from "../../recovery/memoryJournal.js";
import { toStoredChange } from "../../recovery/stored.js";

interface ChatRecord {
  chatId: string;
  count: number;
  expiresAt: number;
}

interface Stores {
  chats: IDBObjectStore;
  /** Under the chat's ID and the entry's position. */
  entries: IDBObjectStore;
}

const resultFrom = <Result>(request: IDBRequest<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const entriesFrom = (chatId: string, skip: number): IDBKeyRange =>
  IDBKeyRange.bound([chatId, skip], [chatId, Number.POSITIVE_INFINITY]);

function remove({ chats, entries }: Stores, chatId: string): void {
  chats.delete(chatId);
  entries.delete(entriesFrom(chatId, 0));
}

async function openInBrowser(): Promise<Journal> {
  const opening = indexedDB.open("problem-ui");
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("chats", { keyPath: "chatId" });
    opening.result.createObjectStore("entries");
  };
  const database = await resultFrom(opening);
  function letGo(): void {
    database.close();
    opened = undefined;
  }
  // An open connection would hold up a host that deletes the database.
  database.onversionchange = letGo;
  // The browser closes it when the site's data is cleared.
  database.onclose = letGo;

  /** Resolves once the changes are stored. */
  function transact<Result>(act: (stores: Stores) => Promise<Result>): Promise<Result> {
    const transaction = database.transaction(["chats", "entries"], "readwrite");
    const result = act({
      chats: transaction.objectStore("chats"),
      entries: transaction.objectStore("entries"),
    });
    return new Promise((resolve, reject) => {
      result.catch(reject);
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  await transact(async (stores) => {
    const chats: ChatRecord[] = await resultFrom(stores.chats.getAll());
    for (const { chatId, expiresAt } of chats) if (expiresAt < Date.now()) remove(stores, chatId);
  });

  return {
    read: (chatId, skip) => transact(({ entries }) => resultFrom(entries.getAll(entriesFrom(chatId, skip)))),
    append: (chatId, count, entry) =>
      transact(async ({ chats, entries }) => {
        const chat: ChatRecord | undefined = await resultFrom(chats.get(chatId));
        if ((chat?.count ?? 0) !== count) return false;
        chats.put({ chatId, count: count + 1, expiresAt: Date.now() + DEFAULT_TTL_MS });
        entries.put(entry, [chatId, count]);
        return true;
      }),
    delete: (chatId) => transact(async (stores) => remove(stores, chatId)),
  };
}

let opened: Promise<Journal> | undefined;

/** A page that may not use storage, such as one in a sandboxed frame, still remembers until it is closed. */
const open = (): Promise<Journal> => (opened ??= openInBrowser().catch(() => memoryJournal()));

/** The journal that the tabs of one browser share. Unlike a server's, it holds nothing raw. */
export const pageJournal: Journal = {
  read: async (chatId, skip) => (await open()).read(chatId, skip),
  async append(chatId, count, entry, state) {
    const redacted = JSON.stringify(JSON.parse(entry).map(toStoredChange));
    return (await open()).append(chatId, count, redacted, state);
  },
  delete: async (chatId) => (await open()).delete(chatId),
};
