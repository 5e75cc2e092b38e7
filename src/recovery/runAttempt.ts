import { clientProblem, ID_MISSING, NOT_SAVED } from "../problem/kinds.js";
import { mostPressing } from "../problem/mostPressing.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { Outcome, Problem, Step } from "../problem/problem.js";
import { readSuccess } from "../read/readSuccess.js";
import { unlistedOutcome } from "./afterFailure.js";
import { cleanStep, completedStep } from "./creation.js";
import { isCompleted, type StepRecord } from "./intent.js";
import { type Failure, judge, type Verdict } from "./judge.js";
import { idempotencyKey, salted } from "./keys.js";
import type { StepRunner } from "./options.js";
import { current, type Work } from "./work.js";

const STATUS_AFTER: Record<Outcome, Step["status"]> = {
  not_started: "failed",
  partial: "failed",
  unknown: "unknown",
  completed: "completed",
};

export const UNSAVED = clientProblem("unavailable", NOT_SAVED);
const PAUSED_FOR_ID = clientProblem("busy", ID_MISSING);

/** Of parallel failures one leads, with every row reported and the longest wait. */
function combine(failures: Failure[]): Failure | undefined {
  const lead = mostPressing(failures);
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

/**
 * Runs the function once, recording each step. `holder` names the lease under which steps may be sent.
 * Without one the run is dry: it replays completed steps, and notes the others that it reaches.
 */
export async function runAttempt<Input, Result>(
  work: Work<Input, Result>,
  id: string,
  input: Input,
  holder?: string,
): Promise<Verdict<Result> | "halted"> {
  const { ledger, signal } = work;
  const context = { ...work.context, signal };
  const { steps: recorded, round, unwatched } = current(work, id);
  const places = new Map(recorded.map(({ key }, at) => [key, at]));
  const seen = new Set<string>();
  const createdIds = new Set<string>();
  const inFlight: Promise<unknown>[] = [];
  const failures: Failure[] = [];
  let nextPlace = recorded.length;
  let lacksId = false;
  let ended = false;
  let halted = false;
  let unconfirmed = false;

  /** A step with its own key takes the place that the plan held for its label. */
  function findPlace(key: string, label: string): number {
    const planKey = salted(id, label);
    const held = recorded[places.get(planKey) ?? -1]?.planned ? places.get(planKey) : undefined;
    const at = places.get(key) ?? held ?? nextPlace++;
    if (at === held) places.delete(planKey);
    return at;
  }

  function idFrom({ id: shown = "", exact, idLost }: StepRecord): string {
    lacksId ||= !!idLost;
    const created = idLost ? "" : (exact?.id ?? shown);
    createdIds.add(created);
    return created;
  }

  const step: StepRunner = async (label, run, { key: name = label } = {}) => {
    if (seen.has(name)) throw new Error(`Two steps have the key "${name}". Give each its own with { key }.`);
    seen.add(name);
    const key = salted(id, name);
    const at = findPlace(key, label);
    const earlier = recorded[at];
    if (earlier && isCompleted(earlier)) return idFrom(earlier);

    const stepRound = earlier?.round ?? round;
    const shown = cleanStep({ label, status: "not_started" });
    const eventFor = (record: Partial<StepRecord>) => {
      const exact = name === shown.label ? record.exact : { ...record.exact, key: name };
      return { type: "step", at, step: { ...shown, key, round: stepRound, ...record, exact } } as const;
    };

    if (!holder || unwatched || lacksId || ended || signal.aborted) {
      halted = true;
      if (holder && lacksId) failures.push({ problem: PAUSED_FOR_ID, error: undefined });
      const status = earlier?.status ?? (unwatched ? "unknown" : "not_started");
      if (!signal.aborted)
        await ledger.note(id, eventFor({ status, round: earlier?.round, detail: earlier?.detail }));
      throw new ProblemError(clientProblem("busy"));
    }

    let started = false;
    const verdict = await judge(async () => {
      await ledger.commit(() => {
        if (current(work, id).lease?.holder !== holder) throw new Error("problem-ui: the lease has lapsed.");
        return [{ id, event: eventFor({ status: "unknown" }) }];
      });
      signal.throwIfAborted();
      started = true;
      return run({ signal, idempotencyKey: idempotencyKey(id, stepRound, name) });
    }, context);

    const created =
      "value" in verdict
        ? await readSuccess(verdict.value, context, createdIds)
        : { problem: verdict.problem };
    if (!created.problem) {
      const record = completedStep(label, created);
      await ledger.note(id, eventFor(record));
      return idFrom(record);
    }

    const problem = started ? created.problem : UNSAVED;
    const error = "value" in verdict ? verdict.value : verdict.error;
    unconfirmed ||= problem.outcome === "unknown" || problem.outcome === "partial";
    failures.push({ problem, error });
    const status = started ? STATUS_AFTER[unlistedOutcome(problem)] : "not_started";
    // After Stop, an error may be only the abort.
    if (!started || !signal.aborted) await ledger.note(id, eventFor({ status, detail: problem.detail }));
    throw new ProblemError(problem, { cause: error });
  };

  const trackedStep: StepRunner = (...args) => {
    const promise = step(...args);
    inFlight.push(promise.catch(() => {}));
    return promise;
  };

  const run = { step: trackedStep, signal, idempotencyKey: idempotencyKey(id, round) };
  const verdict = await judge(() => work.execute(input, run), context);
  // One failure must lose none of the results of the steps beside it.
  ended = true;
  for (const pending of inFlight) await pending;

  // The function may catch a clean refusal and carry on, but not work that is unknown or half done.
  if ("value" in verdict && !unconfirmed && !halted) return verdict;
  return combine(failures) ?? (halted ? "halted" : verdict);
}
