import { findChosen } from "../../conversation/history.js";
import { isToolFailure } from "../../conversation/isToolFailure.js";
import type { ChatMessage, Reply } from "../../conversation/protocol.js";
import { randomId } from "../../recovery/keys.js";
import { Budget } from "./Budget.js";
import type { Opening } from "./carryOut.js";
import type { ChosenCall } from "./chosenCall.js";
import { createToolRunner, type ToolCall, type ToolFunction } from "./createToolRunner.js";
import { openReply } from "./openReply.js";
import type { ChatGuardOptions } from "./options.js";
import { beginRequest, type Request } from "./Request.js";
import { repairMessages } from "./repairMessages.js";

/** The guard for one request, with no framework in it. */
export interface ChatGuard {
  /** Resolves once the journal is read. `call` carries out the person's choice: run it before the model. */
  opened: Promise<{ call?: ChosenCall; notes: string[] }>;
  /** The messages as the model should get them: every call has a result, and the notes are added. */
  messagesForModel<Message extends ChatMessage>(): Promise<Message[]>;
  /** Runs a tool if it may run. It resolves with the tool's output or a `ToolFailure`, and never rejects. */
  run(call: ToolCall, execute: ToolFunction): Promise<unknown>;
  /** Say `open` as the reply starts and `whole` as it ends, so that the page can tell when it was cut. */
  mark(state: "open" | "whole"): Promise<void>;
  readonly budget: Pick<Budget, "isSpent" | "countFailure">;
}

function warnOfStrippedParts({ history, ledger }: Request): void {
  const unmarked = new Set(
    history.turns.filter(({ id, reply }) => !reply && ledger.turns.has(id)).map(({ id }) => id),
  );
  const stripped = history.calls.find(
    ({ turn, guarded, interrupted }) => guarded && !interrupted && unmarked.has(turn),
  );
  if (!stripped) return;
  console.error(
    `problem-ui: the reply that called "${stripped.tool}" has lost its "data-problem-checkpoint" parts. ` +
      "Store assistant messages with all of their parts, and allow that one wherever you validate them.",
  );
}

/** Makes the guard that the adapters are built on. `signal` ends any wait for another request's write. */
export function createChatGuard(options: ChatGuardOptions, signal = new AbortController().signal): ChatGuard {
  const request = beginRequest(options);
  const { history, turn, publisher } = request;
  const budget = new Budget(history, options.budget);
  const isNewTurn = options.messages.at(-1)?.role === "user";
  const reply: Reply = {
    state: "begun",
    writes: Object.values(options.tools).some(({ effect, external }) => effect !== "read" && !external),
    heard: (isNewTurn && turn?.choice && true) || undefined,
  };

  async function open(): Promise<Opening | undefined> {
    // With no message there is nothing to answer, as when tools are guarded only to validate a history.
    if (!turn) return request.ledger.refresh().then(() => ({ notes: [] }));
    const opening = await openReply(request, signal);
    warnOfStrippedParts(request);
    if (opening.notes.length > 0) reply.told = opening.notes;
    publisher.mark(reply);
    return opening;
  }
  // Without its journal the guard starts no write, but the reply goes on.
  const opening = open().catch((error) => void request.log(error));

  /** The chosen call is then refused like any other, and so gets a card that says why. */
  function withoutJournal(): Awaited<ChatGuard["opened"]> {
    const chosen = reply.heard && turn?.choice && findChosen(history, turn.choice);
    if (!chosen || chosen.orphan) return { notes: [] };
    return { notes: [], call: { id: `call_${randomId()}`, tool: chosen.tool, input: chosen.input } };
  }
  const runTool = createToolRunner(request, opening, budget);

  return {
    budget,
    opened: opening.then((done) => done ?? withoutJournal()),
    async messagesForModel<Message extends ChatMessage>() {
      return repairMessages(options.messages as Message[], history, (await opening)?.notes ?? []);
    },
    async run(call, execute) {
      const output = await runTool(call, execute);
      if (isToolFailure(output) && output.problem.outcome !== "completed") budget.countFailure();
      return output;
    },
    async mark(state) {
      // A reply that could not account for the ones before it must not claim to.
      if (await opening) publisher.mark({ ...reply, state });
    },
  };
}
