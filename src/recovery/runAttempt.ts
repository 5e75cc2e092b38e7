import { KINDS } from "../problem/kinds.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { Outcome, Problem, Step } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { unsavedProblem } from "./clientProblems.js";
import { cleanStep, readCreation } from "./creation.js";
import { unlistedOutcome } from "./failIntent.js";
import type { Intent, StepRecord } from "./intent.js";
import { type Failure, judge, type Verdict } from "./judge.js";
import { idempotencyKey } from "./keys.js";
import type { Execute, StepRunner } from "./steps.js";

/** Where an attempt reads and writes its intent. A write has been saved once its promise resolves. */
export interface Journal {
  read(): Intent;
  write(intent: Intent): unknown;
}

export interface AttemptOptions {
  journal: Journal;
  signal: AbortSignal;
  context: ReadContext;
  /** Replays completed steps and halts at any other, to learn whether anything is left to do. */
  dry?: boolean;
}

const STATUS_AFTER: Record<Outcome, Step["status"]> = {
  not_started: "failed",
  partial: "failed",
  unknown: "unknown",
  completed: "completed",
};

/** Thrown into the function in place of a step that must not run now. */
const HALTED: Problem = { type: "about:blank", kind: "network", ...KINDS.network, outcome: "not_started" };

/** Of parallel failures a permanent one leads, with every row reported and the longest wait. */
function combine(failures: Failure[]): Failure | undefined {
  const lead = failures.find(({ problem }) => problem.duration === "permanent") ?? failures[0];
  if (!lead) return;
  const problems = failures.map(({ problem }) => problem);
  const retryAt = problems
    .flatMap((problem) => problem.retryAt ?? [])
    .sort()
    .at(-1);
  const steps = problems.flatMap((problem) => problem.steps ?? []);
  const partial = problems.some((problem) => unlistedOutcome(problem) === "partial");
  const problem: Problem = {
    ...lead.problem,
    ...(retryAt && { retryAt }),
    ...(steps.length > 0 && { steps }),
    ...(partial && { outcome: "partial" }),
  };
  return { problem, error: lead.error };
}

/** Runs the function once, recording each step. Resolves with `"halted"` if a step was held back. */
export async function runAttempt<Result>(
  execute: Execute<Result>,
  { journal, signal, context, dry }: AttemptOptions,
): Promise<Verdict<Result> | "halted"> {
  const keys = new Set<string>();
  const inFlight: Promise<unknown>[] = [];
  const failures: Failure[] = [];
  let ended = false;
  let halted = false;
  let unconfirmed = false;

  /** A step with its own key takes the place that the plan held for its label. */
  function indexOf(steps: StepRecord[], key: string, label: string): number {
    const own = steps.findIndex((step) => step.key === key);
    return own >= 0 ? own : steps.findIndex((step) => step.key === label && step.revision === undefined);
  }

  function record(key: string, label: string, step: Step): unknown {
    const intent = journal.read();
    const index = indexOf(intent.steps, key, label);
    const earlier = intent.steps[index];
    // An answer that comes after Stop adds what it knows, and takes nothing away.
    if (earlier?.status === "completed") return;
    const next = { ...cleanStep({ label, ...step }), key, revision: earlier?.revision ?? intent.revision };
    const steps = index < 0 ? [...intent.steps, next] : intent.steps.with(index, next);
    return journal.write({ ...intent, steps, ...(step.status === "completed" && { attempts: 0 }) });
  }

  const step: StepRunner = async (label, run, { key = label } = {}) => {
    if (keys.has(key)) throw new Error(`Two steps have the key "${key}". Give each its own with { key }.`);
    keys.add(key);

    const intent = journal.read();
    const earlier = intent.steps[indexOf(intent.steps, key, label)];
    if (earlier?.status === "completed") return earlier.id ?? "";
    if (dry || ended || signal.aborted || intent.unwatched) {
      halted = true;
      if (intent.unwatched) await record(key, label, { status: "unknown" });
      else if (!earlier && !signal.aborted) await record(key, label, { status: "not_started" });
      throw new ProblemError(HALTED);
    }

    const stepKey = idempotencyKey(intent.id, earlier?.revision ?? intent.revision, key);
    let started = false;
    const verdict = await judge(async () => {
      await record(key, label, { status: "unknown" });
      signal.throwIfAborted();
      started = true;
      return run({ signal, idempotencyKey: stepKey });
    }, context);
    if ("value" in verdict) {
      const created = await readCreation(verdict.value);
      await record(key, label, { status: "completed", ...created });
      return created.id ?? "";
    }

    const { problem, error } = verdict;
    // A refusal speaks only for its own attempt.
    const outcome =
      earlier?.status === "unknown" ? "unknown" : started ? unlistedOutcome(problem) : "not_started";
    unconfirmed ||= outcome === "unknown" || problem.outcome === "unknown" || problem.outcome === "partial";
    failures.push(started ? verdict : { problem: unsavedProblem(context), error });
    if (!signal.aborted)
      await record(key, label, {
        status: STATUS_AFTER[outcome],
        detail: started ? problem.detail : undefined,
      });
    throw new ProblemError(problem, { cause: error });
  };

  const trackedStep: StepRunner = (...args) => {
    const promise = step(...args);
    inFlight.push(promise.catch(() => {}));
    return promise;
  };

  const { id, revision } = journal.read();
  let began = false;
  const verdict = await judge(async () => {
    if (!dry) await journal.write({ ...journal.read(), running: true });
    signal.throwIfAborted();
    began = true;
    return execute({ step: trackedStep, signal, idempotencyKey: idempotencyKey(id, revision) });
  }, context);
  if (!began && "error" in verdict) return { ...verdict, problem: unsavedProblem(context) };
  // One failure must lose none of the results of the steps beside it.
  ended = true;
  await Promise.all(inFlight);

  // The function may catch a clean refusal and carry on, but not work that is unknown or half done.
  if ("value" in verdict && !unconfirmed && !halted) return verdict;
  return combine(failures) ?? (halted && (dry || journal.read().unwatched) ? "halted" : verdict);
}
