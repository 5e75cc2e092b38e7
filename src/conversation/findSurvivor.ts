import type { History } from "./history.js";
import type { ChatMessage } from "./protocol.js";

export interface Transcript {
  messages: readonly ChatMessage[];
  history: History;
}

/** The index of the first message that is still there, or -1. A greeting before the first turn does not count. */
export function findSurvivor(before: Transcript, after: Transcript): number {
  const present = new Set(after.messages.map(({ id }) => id));
  const start = before.history.turns[0]?.message ?? 0;
  return before.messages.findIndex(({ id }, index) => index >= start && present.has(id));
}
