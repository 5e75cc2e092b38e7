import type { Problem } from "../problem/problem.js";
import type { Consequence } from "../recovery/choose.js";
import type { Intent } from "../recovery/intent.js";
import type { CardChoice, Reply } from "./protocol.js";
import type { CallEntry } from "./readCall.js";

/** One tool call, in its place in the conversation. */
export interface ChatCall extends CallEntry {
  /** The index of its message. */
  message: number;
  turn: string;
  task: string;
  /** The index of the last message that was a choice on its card. */
  chosenIn?: number;
  /** It never got a result, so its `problem` is what the model is told in place of one. */
  interrupted?: boolean;
}

/** A message from the person, and what came back. */
export interface Turn {
  id: string;
  message: number;
  choice?: CardChoice;
  /** What the choice did, if its intent is one that the transcript alone keeps. */
  consequence?: Consequence;
  reply?: Reply;
  told: string[];
}

/** What the page and the guard both work from, so that the person and the model hold the same facts. */
export interface History {
  turns: Turn[];
  /** The ID of the last message that the person typed. A choice on a card carries the same task on. */
  task: string;
  calls: ChatCall[];
  intents: Map<string, Intent>;
  /** The intents that the guard keeps. The others are worked out from the calls and the choices. */
  guarded: Set<string>;
  /** Format 1 intents, whose idempotency keys the guard has to take over. */
  unversioned: Set<string>;
  /** By tool and input, the intents that an equal call may go on with where there is no guard. */
  failedRequests: Map<string, Set<string>>;
  /** Writes that succeeded, with no failure and no cut after them in their task. */
  undisturbed: Set<string>;
  /** The latest turns, if their replies were cut or never came. */
  unfinished: Turn[];
  /** The failure of the chat itself, if the latest turn ended in one. */
  error?: Problem;
}

/** The call that a choice names. */
export function findChosen({ calls }: History, { toolCallId, messageId }: CardChoice): ChatCall | undefined {
  return calls.findLast(
    (call) => call.id === toolCallId && call.intentId && (messageId ?? call.messageId) === call.messageId,
  );
}

/** A call that was refused only points at its intent, unless it was given that intent's result. */
export const speaksForIntent = ({ refused, problem }: ChatCall): boolean =>
  !refused || problem?.notSent?.reason === "earlier";
