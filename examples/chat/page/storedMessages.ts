import type { UIMessage } from "ai";
import { useEffect } from "react";

export const loadMessages = (key: string): UIMessage[] => JSON.parse(localStorage.getItem(key) ?? "[]");

/** Saves on every change, not only at the end, so that a reload in mid-write keeps the checkpoints. */
export function useSavedMessages(key: string, messages: UIMessage[]): void {
  useEffect(() => localStorage.setItem(key, JSON.stringify(messages)), [key, messages]);
}
