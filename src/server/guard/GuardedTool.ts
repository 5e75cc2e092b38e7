import { ProblemError } from "../../problem/ProblemError.js";
import type { Problem } from "../../problem/problem.js";
import { sameJson } from "../../problem/sameJson.js";
import type { ReadContext } from "../../read/context.js";
import { toProblem } from "../../read/toProblem.js";
import { budgetProblem, stoppedProblem } from "../../recovery/clientProblems.js";
import { type Call, holdsWork } from "../../recovery/history/calls.js";
import {
  CHECKPOINT_PART,
  type Checkpoint,
  type ToolFacts,
  type ToolFailure,
} from "../../recovery/history/protocol.js";
import { completeIntent, createIntent, type Intent, problemOf } from "../../recovery/intent.js";
import { type Recoverable, RecoveryMachine } from "../../recovery/RecoveryMachine.js";
import { attemptsAllowed } from "../../recovery/retryPolicy.js";
import { partialResult } from "../partialResult.js";
import { report } from "../report.js";
import type { Ledger } from "./Ledger.js";
import type { GuardOptions, ToolPolicy } from "./options.js";
import { finishedTwin, mayFollow, openFailure, type Request } from "./rules.js";

/** A reply that stalls for longer than this looks broken, so a longer wait goes to the card. */
const LONGEST_WAIT_MS = 5000;

interface Invocation extends Request {
  id: string;
  /** The input as the tool's schema parsed it. */
  parsed: unknown;
  run: Recoverable<unknown, unknown>;
  signal: AbortSignal | undefined;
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
    const invocation = { id, tool: this.#context.tool, input: asJson(parsed), parsed, known, run, signal };
    // Only the host's `plan` or `remaining` can throw here, and they run before anything is sent.
    const handle = () => this.#handle(invocation).catch((error) => this.#neverSent(this.#report(error)));
    if (this.facts.effect === "read") return handle();
    this.#queue = this.#queue.then(handle);
    return this.#queue;
  }

  /** Runs the status check that the person asked for, and brings the earlier call up to date. */
  async recheck(call: Call): Promise<void> {
    await this.#investigate(call);
    if (call.intent) this.#checkpoint(call.id, call.intent, true);
  }

  async #handle(invocation: Invocation): Promise<unknown> {
    const { effect, repeatable } = this.#policy;
    const ledger = this.#ledger;
    if (invocation.signal?.aborted) return this.#neverSent(stoppedProblem(this.#context));
    if (ledger.isSpent) return this.#neverSent(budgetProblem(this.#context));
    ledger.countCall();

    const harmless = effect === "read" || effect === "idempotent";
    const twin = harmless || repeatable ? undefined : finishedTwin(ledger, invocation);
    if (twin) return this.#answerFrom(twin, invocation);

    const failed = openFailure(ledger, invocation, effect === "read");
    if (!failed) return this.#run(invocation);
    const recovered = holdsWork(failed) ? await this.#investigate(failed, invocation.run) : undefined;
    if (failed.problem?.outcome === "completed") {
      const finished = recovered ? { ...failed, problem: undefined, output: recovered.value } : failed;
      return this.#answerFrom(finished, invocation);
    }
    if (!mayFollow(ledger, failed, invocation)) return this.#refuse(failed, invocation);
    // A call that left nothing behind shares its keys only with the very same call.
    const continues = holdsWork(failed) || sameJson(failed.input, invocation.input);
    return this.#run(invocation, continues ? failed : undefined);
  }

  /** Settles what the checker can, and gives the tool's output if that shows it to have finished. */
  async #investigate(call: Call, run?: Invocation["run"]): Promise<{ value: unknown } | undefined> {
    const machine = this.#machine(call);
    let recovered: { value: unknown } | undefined;
    let before: Intent | undefined;
    // After an unwatched attempt, each step that is confirmed brings the next one into doubt.
    do {
      before = call.intent;
      await machine.check().catch((error) => this.#report(error));
      recovered = run && (await machine.probe(run));
      ({ intent: call.intent, problem: call.problem } = machine.getState());
    } while (!recovered && !sameJson(before?.steps, call.intent?.steps));
    return recovered;
  }

  async #run(invocation: Invocation, earlier?: Call): Promise<unknown> {
    const { id, tool, input, parsed, run, signal } = invocation;
    const machine = this.#machine(earlier, id);
    const record = (outcome: Pick<Call, "status" | "output" | "problem">) =>
      this.#ledger.add({ id, tool, input, facts: this.facts, intent: machine.getState().intent, ...outcome });

    signal?.throwIfAborted();
    signal?.addEventListener("abort", machine.stop);
    try {
      const output = await machine.run(parsed, run);
      record({ status: "succeeded", output });
      return output;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const wasRefused = earlier && machine.getState().intent === earlier.intent;
      if (wasRefused) return this.#refuse(earlier, invocation);
      record({ status: "failed", problem: error.problem });
      return { problem: error.problem, ...partialResult(error) };
    } finally {
      signal?.removeEventListener("abort", machine.stop);
    }
  }

  /** An identical call gets the earlier result. Any other is told that the work exists. */
  #answerFrom(twin: Call, invocation: Invocation): unknown {
    const { id, tool, input } = invocation;
    const { output, intent = completeIntent(createIntent()) } = twin;
    if (twin.problem || !sameJson(twin.input, input)) {
      const finished = completeIntent({ cause: stoppedProblem(this.#context), ...asJson(intent) });
      return this.#refuse({ ...twin, intent: finished, problem: problemOf(finished) }, invocation);
    }
    this.#checkpoint(id, intent);
    this.#ledger.add({ id, tool, input, facts: this.facts, status: "succeeded", output, intent });
    return output;
  }

  #refuse({ input, intent, problem }: Call, { id, tool }: Invocation): ToolFailure {
    if (intent) this.#checkpoint(id, intent);
    this.#ledger.add({
      id,
      tool,
      input,
      facts: this.facts,
      status: "failed",
      intent,
      problem,
      refused: true,
    });
    return { problem: problem as Problem, refused: true };
  }

  #neverSent(problem: Problem): ToolFailure {
    this.#ledger.countFailure();
    return { problem: { ...problem, outcome: "not_started" } };
  }

  #report(error: unknown): Problem {
    return report({ problem: toProblem(error, this.#context), error }, this.#shared.onError);
  }

  #machine(earlier: Call | undefined, checkpointAs?: string): RecoveryMachine<unknown> {
    const { effect, retry = effect === "read" } = this.#policy;
    return new RecoveryMachine<unknown>(
      {
        ...this.#policy,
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

  #checkpoint(toolCallId: string, intent: Intent, recheck?: true): void {
    if (this.facts.effect === "read") return;
    const data: Checkpoint = { toolCallId, tool: this.#context.tool, facts: this.facts, intent, recheck };
    this.#shared.writer.write({
      type: CHECKPOINT_PART,
      id: recheck ? `${toolCallId}:check` : toolCallId,
      data,
    });
  }
}
