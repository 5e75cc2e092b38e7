import { hasCompletedWork, isClosed, isUnconfirmed } from "../../problem/outcome.js";
import type { Problem } from "../../problem/problem.js";

import type { CardChoice } from "./protocol.js";
import type { CallEntry } from "./readCall.js";

/** One tool call, with everything that the conversation has said about it since. */
export interface Call extends Omit<CallEntry, "type"> {
  /** The index of its message. */
  message: number;
  /** Counts every message from the person. */
  turn: number;
  /** Counts the messages that the person typed. A choice on a card carries the same task on. */
  task: number;
  problem?: Problem;
  /** For a call that never got a result, what the model is told in its place. */
  interruption?: Problem;
  /** The person's last choice on its card. */
  choice?: CardChoice;
  /** The person has asked for a status check of this work since it last moved on. */
  checked?: boolean;
}

/** Whether the call still stands as a failure. */
export const isOpen = ({ problem }: Call): boolean =>
  !!problem && !isClosed(problem) && problem.outcome !== "completed";

/** Whether the call left something behind that another call could duplicate. */
export const holdsWork = ({ problem }: Call): boolean =>
  !!problem && !problem.readOnly && (isUnconfirmed(problem) || hasCompletedWork(problem));

/** The last call of each intent, oldest first. */
export function latestOfEachIntent(calls: readonly Call[]): Call[] {
  const last = new Map(calls.map((call) => [call.intent?.id ?? call, call]));
  return calls.filter((call) => last.get(call.intent?.id ?? call) === call);
}
