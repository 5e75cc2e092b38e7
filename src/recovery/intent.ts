import { outcomeOf } from "../problem/outcome.js";
import type { Outcome, Problem, Step } from "../problem/problem.js";
import { type Settlement, settle } from "../problem/settle.js";
import { randomId } from "./keys.js";

export interface StepRecord extends Step {
  /** Absent on work that a response reported, which we cannot skip when we run the function again. */
  key?: string;
  /** The intent's revision when the step first ran. Absent while it is only planned. */
  revision?: number;
}

/** One thing that the person wants done, across all attempts at it. Plain JSON, and hosts store it. */
export interface Intent {
  version: 1;
  /** The root of its idempotency keys. */
  id: string;
  /** Goes up when the input is corrected. */
  revision: number;
  /** Failures in a row, since the last correction or completed step. */
  attempts: number;
  steps: StepRecord[];
  /** What became of the side effects that no listed step covers. */
  rest: Outcome;
  /** Why the last attempt failed. `steps` and `rest` overrule its outcome. */
  cause?: Problem;
  /** The steps come from a plan, so none is missing from the list. */
  planned?: boolean;
  /** An attempt is under way. In a stored intent, it never came back. */
  running?: boolean;
  /** An attempt went on unwatched, so steps that are not recorded may have run. */
  unwatched?: boolean;
  /** It turned out that nothing is left to do. */
  done?: boolean;
}

export const isOurs = ({ key }: StepRecord): boolean => key !== undefined;
export const isUnknown = ({ status }: Step): boolean => status === "unknown";
export const mayHaveRun = ({ status }: Step): boolean => status === "completed" || status === "unknown";

export const usesSteps = ({ steps }: Intent): boolean => steps.some(isOurs);

/** Whether running the function again would repeat work that none of our steps guards. */
export function wouldRepeatWork({ steps, rest, cause }: Intent): boolean {
  if (cause?.idempotent || cause?.readOnly) return false;
  return (
    rest === "partial" || rest === "completed" || steps.some((step) => !isOurs(step) && mayHaveRun(step))
  );
}

export function createIntent(plan?: readonly string[]): Intent {
  const steps = plan?.map((label): StepRecord => ({ key: label, label, status: "not_started" })) ?? [];
  const intent: Intent = { version: 1, id: randomId(), revision: 0, attempts: 0, steps, rest: "not_started" };
  return plan ? { ...intent, planned: true } : intent;
}

/** A corrected input keeps what ran or may have run, keys included. Everything else starts afresh. */
export function correctIntent(intent: Intent, plan?: readonly string[]): Intent {
  const isBatch = wouldRepeatWork(intent);
  const kept = intent.steps.filter((step) => mayHaveRun(step) || (isBatch && !isOurs(step)));
  const labels = new Set(kept.map(({ label }) => label));
  const coming = createIntent(plan).steps.filter(({ label }) => !labels.has(label));
  const revision = intent.revision + (intent.rest === "unknown" ? 0 : 1);
  return { ...intent, revision, attempts: 0, steps: [...kept, ...coming] };
}

/** The Problem that the intent adds up to. */
export function problemOf(intent: Intent): Problem | undefined {
  const { cause, rest, done, planned, attempts } = intent;
  if (!cause) return;
  const steps = intent.steps.map(({ key: _key, revision: _revision, id, ...step }): Step => {
    return id && !cause.readOnly ? { ...step, id } : step;
  });
  const outcome = cause.readOnly ? "not_started" : outcomeOf(steps, done ? "completed" : rest);
  const openEnded = usesSteps(intent) && !planned && outcome !== "completed";
  return {
    ...cause,
    outcome,
    ...(attempts > 1 && { attempts }),
    ...(steps.length > 0 && { steps }),
    ...(openEnded && { moreSteps: true }),
  };
}

/** The function has nothing left to do, so steps that it planned and never ran are dropped. */
export function completeIntent(intent: Intent, created: Step[] = []): Intent {
  return {
    ...intent,
    steps: [...intent.steps.filter(({ status }) => status === "completed"), ...created],
    cause: intent.cause && { ...intent.cause, settled: "completed" },
    running: false,
    done: true,
  };
}

/** The attempt may have gone on after its last record, so the next step is in doubt as well. */
export function markUnwatched(intent: Intent): Intent {
  const next = intent.steps.some(isUnknown)
    ? undefined
    : intent.steps.find((step) => isOurs(step) && step.status !== "completed");
  const steps = intent.steps.map(
    (step): StepRecord => (step === next ? { ...step, status: "unknown" } : step),
  );
  return { ...intent, steps, unwatched: true };
}

export function settleIntent(intent: Intent, event: Settlement): Intent {
  const problem = problemOf(intent);
  const settled = problem && settle(problem, event);
  if (!intent.cause || !settled || settled === problem) return intent;

  const cause = { ...intent.cause, duration: settled.duration, settled: settled.settled };
  if (event.status !== "completed" && event.status !== "not_started") return { ...intent, cause };

  const steps = (settled.steps ?? []).map((step, index): StepRecord => {
    const { key, revision } = intent.steps[index] ?? {};
    return key === undefined ? step : { ...step, key, revision };
  });
  const rest = intent.steps.some(isUnknown) ? intent.rest : event.status;
  const done = settled.outcome === "completed" && rest !== "unknown";
  const next = { ...intent, cause, steps, rest, done, unwatched: false };
  // Steps run in order, so nothing came after one that never started.
  return intent.unwatched && event.status === "completed" ? markUnwatched(next) : next;
}
