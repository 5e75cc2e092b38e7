import type { UIMessage } from "ai";

interface Row extends Pick<UIMessage, "id" | "role" | "parts"> {
  chatId: string;
}

/** Stands in for a table of messages. `id` is its primary key, and it has no column for metadata. */
const rows = new Map<string, Row>();

export function loadMessages(chatId: string): UIMessage[] {
  const own = [...rows.values()].filter((row) => row.chatId === chatId);
  return own.map(({ id, role, parts }) => ({ id, role, parts }));
}

export function insertMessage(chatId: string, { id, role, parts }: UIMessage): void {
  if (rows.has(id)) throw new Error(`A message with the ID ${id} exists.`);
  rows.set(id, JSON.parse(JSON.stringify({ chatId, id, role, parts })));
}

/** For an edit: deletes a message and all that came after it. */
export function deleteFrom(chatId: string, messageId: string): void {
  const ids = loadMessages(chatId).map(({ id }) => id);
  if (ids.includes(messageId)) for (const id of ids.slice(ids.indexOf(messageId))) rows.delete(id);
}
