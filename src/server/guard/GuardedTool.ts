import { ProblemError } from "../../problem/ProblemError.js";
import type { Problem } from "../../problem/problem.js";
import { sameJson } from "../../problem/sameJson.js";
import type { ReadContext } from "../../read/context.js";
import { toProblem } from "../../read/toProblem.js";
import { budgetProblem, possibleRepeatProblem, stoppedProblem } from "../../recovery/clientProblems.js";
import type { Call } from "../../recovery/history/calls.js";
import {
  CHECKPOINT_PART,
  type Checkpoint,
  type ToolFacts,
  type ToolFailure,
} from "../../recovery/history/protocol.js";
import { completeIntent, createIntent, type Intent, problemOf } from "../../recovery/intent.js";
import { randomId } from "../../recovery/keys.js";
import { type Recoverable, RecoveryMachine } from "../../recovery/RecoveryMachine.js";
import { attemptsAllowed } from "../../recovery/retryPolicy.js";
import { isToolFailure } from "../isToolFailure.js";
import { partialResult } from "../partialResult.js";
import { report } from "../report.js";
import type { Ledger } from "./Ledger.js";
import type { GuardOptions, ToolPolicy } from "./options.js";
import { decide, type Request, unfinishedCall } from "./rules.js";

/** A reply that stalls for longer than this looks broken, so a longer wait goes to the card. */
const LONGEST_WAIT_MS = 5000;

interface Invocation extends Request {
  id: string;
  /** Its checkpoint's ID. A provider may give two calls the same `id`. */
  partId: string;
  /** The input as the tool's schema parsed it. */
  parsed: unknown;
  run: Recoverable<unknown, unknown>;
  signal: AbortSignal | undefined;
  refused?: true;
}

type Shared = Pick<GuardOptions<never>, "writer" | "onError" | "rules">;

const asJson = <T>(value: T): T => JSON.parse(JSON.stringify(value ?? null));

/** One tool for one request. It decides whether each call may run, runs it, and records what happened. */
export class GuardedTool {
  readonly facts: ToolFacts;
  readonly #policy: ToolPolicy;
  readonly #context: ReadContext & { tool: string };
  readonly #ledger: Ledger;
  readonly #shared: Shared;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(tool: string, policy: ToolPolicy, ledger: Ledger, shared: Shared) {
    const { effect, operation, checkStatus, remaining } = policy;
    this.facts = asJson({ effect, operation, checkable: checkStatus && true, narrowable: remaining && true });
    this.#policy = policy;
    this.#context = { tool, effect, operation, rules: shared.rules, strict: true };
    this.#ledger = ledger;
    this.#shared = shared;
  }

  /** Resolves with the tool's output or a `ToolFailure`. Writes wait for each other; reads do not. */
  call(id: string, parsed: unknown, run: Invocation["run"], signal?: AbortSignal): Promise<unknown> {
    const known = this.#ledger.history.calls.length;
    const invocation = {
      id,
      partId: randomId(4),
      tool: this.#context.tool,
      input: asJson(parsed),
      parsed,
      known,
      run,
      signal,
    };
    // Only the host's `plan`, `identity` or `remaining` can throw here, and they run before anything is sent.
    const handle = () => this.#handle(invocation).catch((error) => this.#neverSent(this.#report(error)));
    if (this.facts.effect === "read") return handle();
    this.#queue = this.#queue.then(handle);
    return this.#queue;
  }

  /** Runs the status check that the person asked for, and brings the earlier call up to date. */
  async recheck(call: Call): Promise<void> {
    await this.#investigate(call);
    if (call.intent) this.#checkpoint({ id: call.id, partId: randomId(4) }, call.intent, true);
  }

  async #handle(invocation: Invocation): Promise<unknown> {
    const ledger = this.#ledger;
    if (invocation.signal?.aborted) return this.#neverSent(stoppedProblem(this.#context));
    if (ledger.isSpent) return this.#neverSent(budgetProblem(this.#context));
    ledger.countCall();

    const unfinished = unfinishedCall(ledger, invocation.tool);
    if (unfinished) await this.#investigate(unfinished, invocation.run);

    const decision = decide(ledger, invocation, this.#policy);
    switch (decision.do) {
      case "run":
        return this.#run(invocation);
      case "ask":
        return this.#ask(invocation);
      case "continue":
        return this.#run(invocation, decision.from);
      case "finish":
        return this.#finish(decision.from, invocation);
      case "answer":
        return this.#answerFrom(decision.from, invocation);
      case "refuse":
        return this.#refuse(decision.from, invocation);
    }
  }

  /** Settles what can be found out about a call. If it turns out to have finished, the task at hand owns that. */
  async #investigate(call: Call, run?: Invocation["run"]): Promise<void> {
    const machine = this.#machine(call);
    const recovered = await machine.investigate(run).catch((error) => void this.#report(error));
    const { intent, problem } = machine.getState();
    Object.assign(call, { intent, problem, output: recovered?.value });
    if (problem?.outcome === "completed") call.task = this.#ledger.history.task;
  }

  /** Finishes the earlier call with its own input, and tells the model that this is what happened. */
  async #finish(earlier: Call, invocation: Invocation): Promise<unknown> {
    // The history holds the input as JSON, which will not do for a tool whose schema makes richer values.
    if (!sameJson(invocation.input, invocation.parsed)) return this.#refuse(earlier, invocation);
    const output = await this.#run(
      { ...invocation, input: earlier.input, parsed: earlier.input, refused: true },
      earlier,
    );
    if (isToolFailure(output)) return { ...output, refused: true };
    const finished = this.#ledger.history.calls.findLast(({ intent }) => intent?.id === earlier.intent?.id);
    return { problem: finished?.intent && problemOf(finished.intent), result: output, refused: true };
  }

  #ask(invocation: Invocation): ToolFailure {
    const problem = { ...possibleRepeatProblem(this.#context), choices: [{ value: "run" }] };
    this.#record(invocation, { status: "failed", problem });
    return { problem };
  }

  async #run(invocation: Invocation, earlier?: Call): Promise<unknown> {
    const { parsed, run, signal } = invocation;
    const machine = this.#machine(earlier, invocation);

    signal?.throwIfAborted();
    signal?.addEventListener("abort", machine.stop);
    try {
      const output = await machine.run(parsed, run);
      this.#record(invocation, { status: "succeeded", output, intent: machine.getState().intent });
      return output;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const { intent } = machine.getState();
      // An intent that is untouched means that the machine would not run it.
      if (earlier && intent === earlier.intent) return this.#refuse(earlier, invocation);
      this.#record(invocation, { status: "failed", problem: error.problem, intent });
      return { problem: error.problem, ...partialResult(error) };
    } finally {
      signal?.removeEventListener("abort", machine.stop);
    }
  }

  /** An identical call in the same task gets the earlier result. Any other is told that the work exists. */
  #answerFrom(twin: Call, invocation: Invocation): unknown {
    const { output, intent = completeIntent(createIntent()) } = twin;
    const hasResult = twin.status === "succeeded" || output !== undefined;
    if (!hasResult || twin.task < this.#ledger.history.task || !sameJson(twin.input, invocation.input)) {
      const finished = completeIntent({ cause: stoppedProblem(this.#context), ...asJson(intent) });
      return this.#refuse({ ...twin, intent: finished, problem: problemOf(finished) }, invocation);
    }
    this.#checkpoint(invocation, intent);
    this.#record(invocation, { status: "succeeded", output, intent });
    return output;
  }

  #refuse({ input, intent, problem }: Call, invocation: Invocation): ToolFailure {
    if (intent) this.#checkpoint(invocation, intent);
    this.#record(invocation, { status: "failed", input, intent, problem, refused: true });
    return { problem: problem as Problem, refused: true };
  }

  #neverSent(problem: Problem): ToolFailure {
    this.#ledger.countFailure();
    return { problem: { ...problem, outcome: "not_started" } };
  }

  #report(error: unknown): Problem {
    return report({ problem: toProblem(error, this.#context), error }, this.#shared.onError);
  }

  #machine(earlier: Call | undefined, checkpointAs?: Invocation): RecoveryMachine<unknown> {
    const { effect, retry = effect === "read" } = this.#policy;
    return new RecoveryMachine<unknown>(
      {
        ...this.#policy,
        // The rules have already decided which work an input belongs to.
        identity: undefined,
        context: this.#context,
        maxAttempts: attemptsAllowed(retry),
        longestWait: LONGEST_WAIT_MS,
        onChange: ({ intent }) => checkpointAs && intent && this.#checkpoint(checkpointAs, intent),
        onFailure: (failure) => report(failure, this.#shared.onError),
      },
      earlier?.intent,
      earlier?.input === undefined ? undefined : { value: earlier.input },
    );
  }

  #checkpoint(
    { id, partId, refused }: Pick<Invocation, "id" | "partId" | "refused">,
    intent: Intent,
    recheck?: true,
  ): void {
    const { facts } = this;
    const data: Checkpoint = { toolCallId: id, tool: this.#context.tool, facts, intent, recheck, refused };
    if (facts.effect !== "read") this.#shared.writer.write({ type: CHECKPOINT_PART, id: partId, data });
  }

  #record({ id, tool, input }: Invocation, outcome: Pick<Call, "status"> & Partial<Call>): void {
    this.#ledger.add({ id, tool, input, facts: this.facts, ...outcome });
  }
}
