import { findAstray } from "../../conversation/findAstray.js";
import type { History, Turn } from "../../conversation/history.js";
import type { Testimony } from "../../conversation/protocol.js";
import { readMessage } from "../../conversation/readMessage.js";
import { replay } from "../../conversation/replay.js";
import type { ReadContext } from "../../read/context.js";
import { fullReader } from "../../read/reader.js";
import { toProblem } from "../../read/toProblem.js";
import type { Intent } from "../../recovery/intent.js";
import { Ledger } from "../../recovery/Ledger.js";
import { defaultJournal } from "../../recovery/memoryJournal.js";
import { report } from "../report.js";
import { type ChatGuardOptions, requireChatId } from "./options.js";
import { Publisher } from "./Publisher.js";
import { readAbsentWork } from "./readAbsentWork.js";

/** What the parts of the guard share during one request. */
export interface Request {
  options: ChatGuardOptions;
  history: History;
  /** The message that is being answered. */
  turn: Turn | undefined;
  /** What the page has seen and the transcript no longer shows. */
  absent: Testimony;
  ledger: Ledger;
  publisher: Publisher;
  /** Whether an intent's call is in neither the transcript nor the part of it that was trimmed away. */
  isAstray(intent: Intent): boolean;
  /** Hands an exception to the host's log. */
  log(error: unknown, context?: ReadContext): ReturnType<typeof report>;
}

export function beginRequest(given: ChatGuardOptions): Request {
  requireChatId(given);
  // A tool's name comes from the browser, and may be "constructor".
  const options = { ...given, tools: Object.assign(Object.create(null) as object, given.tools) };
  const { chatId, journal = defaultJournal(), messages, tools, rules, onError } = options;
  const names = Object.keys(tools);
  const effects = Object.fromEntries(names.map((name) => [name, tools[name]?.effect]));
  const pageTools = names.filter((name) => tools[name]?.external);
  const history = replay(
    messages.map((message, index) =>
      readMessage(message, index, { rules, effects, pageTools, reader: fullReader }),
    ),
    false,
  );
  const publisher = new Publisher(options, history);
  const ledger = new Ledger((intent, event) => publisher.onChange(intent, event), { journal, chatId });
  const hasLeft = findAstray(history, ledger.turns);
  const absent = readAbsentWork(options);
  const dropped = new Set(absent.intents.map(({ id }) => id).filter((id) => !history.intents.has(id)));

  return {
    options,
    history,
    turn: history.turns.at(-1),
    absent,
    ledger,
    publisher,
    isAstray: (intent) => hasLeft(intent) || (dropped.has(intent.id) && !ledger.turns.has(intent.turn ?? "")),
    log: (error, context) =>
      report({ problem: toProblem(error, { ...context, strict: true }), error }, onError),
  };
}
