import type { History } from "../conversation/history.js";
import type { ChatMessage } from "../conversation/protocol.js";
import type { HistoryOptions } from "../conversation/readCall.js";
import { type Entry, type Remember, readMessage } from "../conversation/readMessage.js";
import { replay } from "../conversation/replay.js";

const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

export type HistoryReader = (
  messages: readonly ChatMessage[],
  streaming: boolean,
  options: HistoryOptions,
) => History;

/**
 * Reads each result once, so that its deadline stays put, and gives back the very same History for as
 * long as only text is streaming.
 */
export function createHistoryReader(): HistoryReader {
  const entryCache = new Map<string, { sources: unknown[]; entry: Entry | undefined }>();
  let messagesSeen: readonly ChatMessage[] = [];
  let entriesSeen: Entry[][] = [];
  let last: { streaming: boolean; history: History } | undefined;

  function entriesOf(message: ChatMessage, index: number, options: HistoryOptions): Entry[] {
    const before = entriesSeen[index];
    if (before && message === messagesSeen[index]) return before;
    const remember: Remember = (key, sources, read) => {
      const id = `${message.id ?? index} ${key}`;
      const cached = entryCache.get(id);
      const fresh = cached && sameItems(cached.sources, sources) ? cached : { sources, entry: read() };
      entryCache.set(id, fresh);
      return fresh.entry;
    };
    const entries = readMessage(message, index, options, remember);
    return before && sameItems(before, entries) ? before : entries;
  }

  return (messages, streaming, options) => {
    if (messages.length === 0) entryCache.clear();
    const entries =
      messages === messagesSeen
        ? entriesSeen
        : messages.map((message, index) => entriesOf(message, index, options));
    if (!last || last.streaming !== streaming || !sameItems(entries, entriesSeen)) {
      last = { streaming, history: replay(entries, streaming) };
    }
    messagesSeen = messages;
    entriesSeen = entries;
    return last.history;
  };
}
