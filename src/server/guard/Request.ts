import type { History, Turn } from "../../conversation/history.js";
import { readMessage } from "../../conversation/readMessage.js";
import { replay } from "../../conversation/replay.js";
import type { ReadContext } from "../../read/context.js";
import { fullReader } from "../../read/reader.js";
import { toProblem } from "../../read/toProblem.js";
import type { Intent } from "../../recovery/intent.js";
import { Ledger } from "../../recovery/Ledger.js";
import { defaultJournal } from "../journals/memoryJournal.js";
import { report } from "../report.js";
import { type ChatGuardOptions, requireChatId } from "./options.js";
import { Publisher } from "./Publisher.js";

/** What the parts of the guard share during one request. */
export interface Request {
  options: ChatGuardOptions;
  history: History;
  /** The message that is being answered. */
  turn: Turn | undefined;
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
  const present = new Set(history.turns.map(({ id }) => id));
  const [first] = history.turns;

  return {
    options,
    history,
    turn: history.turns.at(-1),
    ledger,
    publisher,
    isAstray({ id, turn = "" }) {
      if (history.intents.get(id)?.status === "done") return false;
      // A first message that is also the newest may be an edit or another tab's, so it marks no trimming.
      const isNew = first === history.turns.at(-1) && first?.message === 0;
      const start = first && !isNew ? (ledger.turns.get(first.id) ?? 0) : 0;
      return present.has(turn) || history.intents.has(id) || (ledger.turns.get(turn) ?? -1) >= start;
    },
    log: (error, context) =>
      report({ problem: toProblem(error, { ...context, strict: true }), error }, onError),
  };
}
