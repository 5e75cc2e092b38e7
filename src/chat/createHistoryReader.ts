import { createMemo, type Memo, sameItems } from "../conversation/createMemo.js";
import type { History } from "../conversation/history.js";
import type { ChatMessage } from "../conversation/protocol.js";
import type { HistoryOptions } from "../conversation/readCall.js";
import { type Entry, readMessage } from "../conversation/readMessage.js";
import { replay } from "../conversation/replay.js";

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
  let memo = createMemo();
  let messagesSeen: readonly ChatMessage[] = [];
  let entriesSeen: Entry[][] = [];
  let last: { streaming: boolean; history: History } | undefined;

  function readEntries(message: ChatMessage, index: number, options: HistoryOptions): Entry[] {
    const before = entriesSeen[index];
    if (before && message === messagesSeen[index]) return before;
    const inMessage: Memo = (key, sources, read) => memo(`${message.id || index} ${key}`, sources, read);
    const entries = readMessage(message, index, options, inMessage);
    return before && sameItems(before, entries) ? before : entries;
  }

  return (messages, streaming, options) => {
    if (messages.length === 0) memo = createMemo();
    const entries =
      messages === messagesSeen
        ? entriesSeen
        : messages.map((message, index) => readEntries(message, index, options));
    if (!last || last.streaming !== streaming || !sameItems(entries, entriesSeen)) {
      last = { streaming, history: replay(entries, streaming) };
    }
    messagesSeen = messages;
    entriesSeen = entries;
    return last.history;
  };
}
