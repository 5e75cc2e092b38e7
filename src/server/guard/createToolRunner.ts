import type { ToolFailure } from "../../conversation/protocol.js";
import { toolOutput } from "../../conversation/toolOutput.js";
import { BUDGET_SPENT, clientProblem } from "../../problem/kinds.js";
import { isUnconfirmed } from "../../problem/outcome.js";
import type { Problem } from "../../problem/problem.js";
import type { Call } from "../../recovery/call.js";
import { createQueue } from "../../recovery/createQueue.js";
import { asJson, digestInput } from "../../recovery/input.js";
import { type Intent, isHarmless, isQuestion, isWrite } from "../../recovery/intent.js";
import { check, investigate } from "../../recovery/investigate.js";
import { randomId } from "../../recovery/keys.js";
import { JournalError } from "../../recovery/Ledger.js";
import type { RunContext } from "../../recovery/options.js";
import { UNSAVED } from "../../recovery/runAttempt.js";
import { type Ending, submit } from "../../recovery/submit.js";
import { compact, toView } from "../../recovery/toView.js";
import { current, type Work } from "../../recovery/work.js";
import { report } from "../report.js";
import type { Budget } from "./Budget.js";
import type { Opening } from "./carryOut.js";
import { newIntentId } from "./catchUp.js";
import { publishNews } from "./news.js";
import type { Request } from "./Request.js";

export interface ToolCall extends Pick<Work, "isPause"> {
  id: string;
  tool: string;
  /** As the tool's schema parsed it. */
  input: unknown;
  /** The same for calls that the model made side by side, such as the number of its step. */
  group?: string | number;
  signal?: AbortSignal;
}

export type ToolFunction = (input: unknown, context: RunContext) => unknown;

/** A reply that stalls for longer than this looks broken, so a longer wait goes to the card. */
const LONGEST_WAIT_MS = 5000;

const ONLY_CHECKING: Problem = { ...clientProblem("busy"), notSent: { reason: "waiting" } };

/** Admits, runs and records the tool calls of one request. Writes of one tool wait for each other. */
export function createToolRunner(
  request: Request,
  opening: Promise<Opening | undefined>,
  budget: Budget,
): (call: ToolCall, execute: ToolFunction) => Promise<unknown> {
  const { options, history, ledger, publisher, turn } = request;
  const requestId = randomId(4);
  const queues = new Map<string, ReturnType<typeof createQueue>>();
  /** The finished writes that this reply has made or matched. */
  const matched = new Set<string>();
  const undisturbed = new Set(history.undisturbed);

  function workFor(call: ToolCall, execute: ToolFunction): Work {
    const { tool, isPause, signal = new AbortController().signal } = call;
    const policy = options.tools[tool] ?? {};
    const { effect, operation, retry = effect === "read" } = policy;
    return {
      ...policy,
      ledger,
      execute,
      signal,
      retry,
      isPause,
      longestWait: LONGEST_WAIT_MS,
      isTool: true,
      context: { tool, effect, operation, rules: options.rules, strict: true },
      onFailure: (failure) => report(failure, options.onError),
    };
  }

  /** A cut reply that no journal saw, for as long as it may have done what is asked for now. */
  const unseenReply = (): Intent | undefined =>
    [...ledger.intents.values()].find(
      ({ tool, status, task }) =>
        !tool && (status === "open" || (status !== "folded" && task === history.task)),
    );

  function admitAndRun(
    work: Work,
    { id: toolCallId, tool, input, group }: ToolCall,
    chosen?: string,
  ): Promise<Ending<unknown>> {
    const json = asJson(input);
    const call: Call = {
      input: json,
      digest: digestInput(json),
      identity: work.identity && digestInput(asJson(work.identity(input))),
      tool,
      chosen,
      effect: work.context.effect,
      repeatable: work.repeatable,
      narrowable: !!work.remaining,
      origin: { turn: turn?.id, task: history.task, group: `${requestId}-${group ?? randomId(4)}` },
      isUnmatched: (intent) => !matched.has(intent.id) && request.isAstray(intent),
      isUndisturbed: ({ id }) => undisturbed.has(id),
    };
    const unseen = isHarmless(call) ? undefined : unseenReply();
    return submit(work, input, {
      call,
      newId: () => newIntentId(ledger.intents, options.chatId, unseen?.turn ?? turn?.id ?? requestId, call),
      mayHaveRunUnseen: !!unseen,
      onAdmitted(id, admission) {
        if (!["refuse", "replay", "join"].includes(admission.do)) publisher.link(id, { toolCallId });
      },
    });
  }

  /** Finds out what it can about an intent. If the function had finished, this gives its value. */
  async function lookInto(
    work: Work,
    { input }: ToolCall,
    id: string,
    checks: boolean,
  ): Promise<{ value: unknown } | undefined> {
    try {
      if (checks) await check(work, id, input);
      return await investigate(work, id, input, checks);
    } catch (error) {
      request.log(error, work.context);
    }
  }

  async function runInTurn(
    call: ToolCall,
    work: Work,
    chosen: Opening["call"],
    onlyChecks: boolean,
  ): Promise<unknown> {
    if (chosen?.isDry) {
      publisher.link(chosen.intentId, { toolCallId: call.id });
      const finished = await lookInto(work, call, chosen.intentId, onlyChecks);
      publisher.publish(current(work, chosen.intentId));
      matched.add(chosen.intentId);
      return finished ? finished.value : { problem: toView(current(work, chosen.intentId)) };
    }

    let ending = await admitAndRun(work, call, chosen?.intentId);
    const { id } = ending.intent;
    if (ending.admission === "refuse" && work.checkStatus && isUnconfirmed(toView(ending.intent))) {
      await lookInto(work, call, id, true);
      ending = await admitAndRun(work, call, id);
    }
    const { intent, admission, verdict } = ending;
    if (["refuse", "replay", "join"].includes(admission))
      publisher.mention(intent, { toolCallId: call.id, refused: true });
    if (intent.status === "done") matched.add(id);
    if (verdict && intent.status === "done" && !intent.cause && isWrite(intent)) undisturbed.add(id);
    if (verdict && intent.status === "open") {
      for (const earlier of undisturbed)
        if (ledger.intents.get(earlier)?.task === history.task) undisturbed.delete(earlier);
    }
    publishNews(request);
    if (isQuestion(intent)) publisher.publishWithRival(intent, ledger.intents);
    return toolOutput(ending, ledger.intents);
  }

  return async (call, execute) => {
    const { tool } = call;
    const work = workFor(call, execute);
    const writes = work.context.effect !== "read";
    const neverSent = (problem: Problem): ToolFailure => ({
      problem: compact({ ...problem, tool, operation: work.operation, outcome: "not_started" }),
    });
    if (writes && !queues.has(tool)) queues.set(tool, createQueue());
    const place = queues.get(tool)?.();
    try {
      const opened = await opening;
      await place?.turn;
      const chosen = opened?.call?.id === call.id ? opened.call : undefined;
      const onlyChecks = turn?.choice?.action === "check_status";
      if (budget.isSpent) return neverSent(clientProblem("unexpected", BUDGET_SPENT));
      budget.countCall();
      if (writes && !opened) return neverSent(UNSAVED);
      if (writes && onlyChecks && !chosen) return { ...neverSent(ONLY_CHECKING), refused: true };
      return await runInTurn(call, work, chosen, onlyChecks);
    } catch (error) {
      // The journal, or the host's `plan` or `identity`, threw before anything was sent.
      const problem = request.log(error, work.context);
      return neverSent(
        error instanceof JournalError ? { ...UNSAVED, reference: problem.reference } : problem,
      );
    } finally {
      place?.leave();
    }
  };
}
