import { type ChatMessage, isToolPart } from "../../conversation/protocol.js";
import type { CallEntry, HistoryOptions } from "../../conversation/readCall.js";
import { type Entry, readMessage } from "../../conversation/readMessage.js";
import type { Reader } from "../../read/reader.js";

const isCall = (entry: Entry): entry is CallEntry => entry.type === "call";

export function canRegenerateWith(
  reader: Reader,
  messages: readonly ChatMessage[],
  options: HistoryOptions = {},
): boolean {
  const last = messages.at(-1);
  if (!last) return false;
  return readMessage(last, 0, { ...options, reader })
    .filter(isCall)
    .every(({ status, facts }) => status === "idle" || facts.effect === "read");
}

export function readyToContinueWith(reader: Reader, messages: readonly ChatMessage[]): boolean {
  const last = messages.at(-1);
  if (last?.role !== "assistant" || !last.parts) return false;
  const entries = readMessage(last, 0, { reader });
  const lastStep = last.parts.slice(last.parts.findLastIndex(({ type }) => type === "step-start") + 1);
  const parts = lastStep.filter(isToolPart).filter((part) => !part.providerExecuted || part.approval);
  const calls = entries.filter(isCall);

  const isAnswered = ({ toolCallId, state }: (typeof parts)[number]): boolean => {
    const { status, problem } = calls.findLast(({ id }) => id === toolCallId) ?? {};
    return (
      status === "succeeded" ||
      problem?.notSent?.reason === "earlier" ||
      state === "output-denied" ||
      (state === "approval-responded" && status !== "pending")
    );
  };
  return parts.length > 0 && parts.every(isAnswered) && entries.every(({ type }) => type !== "error");
}
