import { clientProblem, STOPPED } from "../problem/kinds.js";
import { mayHaveRun } from "../problem/outcome.js";
import { asSourceSaid } from "../problem/owners.js";
import type { Problem } from "../problem/problem.js";
import { type Settlement, settle } from "../problem/settle.js";
import { afterFailure } from "./afterFailure.js";
import {
  type InputRecord,
  type Intent,
  isCompleted,
  isHarmless,
  isOurs,
  isQuestion,
  isUnknown,
  type Origin,
  type StepRecord,
  usesSteps,
  wouldRepeatWork,
} from "./intent.js";
import { toView } from "./toView.js";

export type IntentEvent =
  | ({ type: "start" } & Origin & Pick<Intent, "lease" | "input">)
  | ({ type: "lease" } & Pick<Intent, "lease">)
  /** `at` is where the step is expected in the list. */
  | { type: "step"; at: number; step: StepRecord }
  /** `unsent`: the function was never called. `answered`: it returned an error of its own. */
  | ({ type: "fail"; problem: Problem; how?: "unsent" | "answered"; holder?: string } & Pick<Intent, "lease">)
  | ({ type: "wait" } & Pick<Intent, "autoRetry">)
  | ({ type: "succeed"; created?: StepRecord } & Pick<Intent, "result">)
  /** The attempt may have gone on after its last record. */
  | ({ type: "doubt" } & Pick<Intent, "keysUnknown">)
  /** A dry run met nothing in doubt, so the unseen attempt got no further. */
  | { type: "dispel" }
  | { type: "choose"; action: string; task?: string }
  | { type: "settle"; settlement: Settlement; exactId?: string }
  /** The person wants a call that was held or asked about to be sent. */
  | { type: "allow" }
  | ({ type: "correct"; plan: StepRecord[] } & InputRecord & Pick<Intent, "rowHashes">)
  /** Other work has taken its place. */
  | { type: "supersede" }
  /** A transcript's copy, which another server has moved on. */
  | { type: "merge"; copy: Intent };

type EventOf<Type> = Extract<IntentEvent, { type: Type }>;

export const STOPPED_PROBLEM = clientProblem("network", STOPPED, "unknown");

/** Only what is known not to have run gets a new idempotency key. An API may replay an old key's failure. */
function renewKeys(intent: Intent): Intent {
  if (intent.rest === "unknown") return intent;
  const steps = intent.steps.map((step) => {
    if (!mayHaveRun(step)) return { ...step, round: undefined };
    // A step that ran unseen has no round of its own, and a check needs the key that it was sent with.
    return isOurs(step) && isUnknown(step) ? { ...step, round: step.round ?? intent.round } : step;
  });
  // Steps that an unseen attempt may have sent, and that are not listed yet, had the old keys.
  return { ...intent, steps, round: intent.round + 1, keysUnknown: intent.keysUnknown ?? intent.unwatched };
}

function start(intent: Intent, { type: _type, ...given }: EventOf<"start">): Intent {
  // What is left of a batch is another request each time.
  const keyed = wouldRepeatWork(intent) && intent.attempts > 0 ? renewKeys(intent) : intent;
  const retriedDenial = intent.settled === "not_started" || undefined;
  return { ...keyed, ...given, status: "running", retriedDenial, settled: undefined, choice: undefined };
}

function recordStep(intent: Intent, { at, step }: EventOf<"step">): Intent {
  const { steps } = intent;
  const fits = at === steps.length || steps[at]?.key === step.key || steps[at]?.planned;
  const index = fits ? at : steps.findIndex(({ key }) => key === step.key);
  const earlier = steps[index];
  // An answer that comes late adds what it knows, and takes nothing away.
  if (earlier && isCompleted(earlier)) return intent;

  const next = { ...step };
  if (earlier && isUnknown(earlier) && isUnknown(step)) next.wasUnknown = true;
  // A refusal speaks only for its own attempt.
  if (earlier?.wasUnknown && !isCompleted(step)) next.status = "unknown";
  return {
    ...intent,
    steps: earlier ? steps.with(index, next) : [...steps, next],
    status: intent.status === "done" ? "open" : intent.status,
    ...(intent.unwatched && intent.rest === "unknown" && { rest: "not_started" }),
    ...(isCompleted(step) && { attempts: 0, retriedDenial: undefined }),
  };
}

function fail(intent: Intent, { problem, how, lease, holder }: EventOf<"fail">): Intent {
  // An attempt that has lost its lease, or has succeeded after all, has no failure to report.
  if (holder && intent.lease?.holder !== holder) return intent;
  const { steps: _merged, ...cause } = asSourceSaid(problem);
  const failed: Intent = {
    ...intent,
    ...(!how && afterFailure(intent, problem)),
    status: how === "answered" ? "answered" : "open",
    cause,
    lease,
    attempts: intent.attempts + (problem.attempts ?? 1),
    settled: undefined,
    lifted: undefined,
    autoRetry: undefined,
  };
  return intent.retriedDenial ? renewKeys(failed) : failed;
}

/** The function has nothing left to do, so steps that it planned and never ran are dropped. */
function succeed(intent: Intent, { created, result }: EventOf<"succeed">): Intent {
  const steps = [...intent.steps.filter(isCompleted), ...(created ? [created] : [])];
  return { ...intent, status: "done", steps, result, lease: undefined, autoRetry: undefined };
}

function doubt(intent: Intent): Intent {
  const stopped = { ...fail(intent, { type: "fail", problem: STOPPED_PROBLEM }), attempts: intent.attempts };
  if (isHarmless(intent)) return stopped;
  const steps = stopped.steps.map(
    (step): StepRecord => (isCompleted(step) ? step : { ...step, status: "unknown" }),
  );
  // Until a dry run names the steps that may have followed, the doubt is about the whole.
  return { ...stopped, steps, rest: steps.some(isUnknown) ? intent.rest : "unknown", unwatched: true };
}

function dispel(intent: Intent): Intent {
  const steps = intent.steps.map(
    (step): StepRecord => (step.planned && isUnknown(step) ? { ...step, status: "not_started" } : step),
  );
  return { ...intent, steps, unwatched: undefined };
}

function applySettlement(intent: Intent, { settlement, exactId }: EventOf<"settle">): Intent {
  const before = toView(intent);
  const after = settle(before, settlement);
  if (after === before || settlement.status === "unknown") return intent;
  if (settlement.status === "skipped") return { ...intent, status: "skipped", settled: "skipped" };
  if (settlement.status === "fixed") return renewKeys({ ...intent, settled: "fixed", lifted: true });

  const { status } = settlement;
  const hasId = settlement.status === "completed" && settlement.id !== undefined;
  const steps = (after.steps ?? []).map((step, index): StepRecord => {
    const record = intent.steps[index];
    if (record && step === before.steps?.[index] && index !== before.missingId) return record;
    if (record && isCompleted(record) && after.missingId !== undefined) return record;
    const idLost = (record?.key && isCompleted(step) && !hasId) || undefined;
    const exact = { ...record?.exact, id: exactId };
    return { ...record, detail: undefined, ...step, idLost, exact, wasUnknown: undefined };
  });
  const isAboutRest =
    intent.rest === "unknown" && !intent.steps.some(isUnknown) && !intent.steps[settlement.step ?? -1];
  const answered = status === "completed" && after.outcome === "partial" ? "partial" : status;
  // Steps hold all of their function's side effects, and a dry run names any that are not listed yet.
  const rest = !isAboutRest ? intent.rest : usesSteps(intent) ? "not_started" : answered;
  const isDone = after.outcome === "completed" && rest !== "unknown";
  const next: Intent = { ...intent, steps, rest, settled: status, status: isDone ? "done" : intent.status };
  return status === "not_started" && intent.retriedDenial ? renewKeys(next) : next;
}

/** A corrected input keeps what ran or may have run, keys included. Everything else starts afresh. */
function correct(intent: Intent, { type: _type, plan, ...input }: EventOf<"correct">): Intent {
  const kept = intent.steps
    .filter(mayHaveRun)
    .map((step): StepRecord => (isOurs(step) ? step : { ...step, carried: true }));
  const labels = new Set(kept.map(({ label }) => label));
  const corrected: Intent = {
    ...intent,
    ...input,
    status: "open",
    steps: [...kept, ...plan.filter(({ label }) => !labels.has(label))],
    formerHashes: [...(intent.formerHashes ?? []), intent.inputHash ?? ""],
    attempts: 0,
    settled: "fixed",
    lifted: true,
  };
  return intent.inputHash && intent.inputHash !== input.inputHash ? renewKeys(corrected) : corrected;
}

/** A copy comes from the browser, so it never clears a step that is known to be completed or in doubt. */
function merge(intent: Intent, { copy }: EventOf<"merge">): Intent {
  const identifyStep = ({ key }: StepRecord, index: number) => key ?? index;
  const copied = new Map(copy.steps.map((step, index) => [identifyStep(step, index), step]));
  const known = new Map(intent.steps.map((step, index) => [identifyStep(step, index), step]));
  const knowsMore = [...copied].some(
    ([name, step]) => isCompleted(step) && known.get(name)?.status !== "completed",
  );
  const isNewer = copy.revision > intent.revision || knowsMore || copy.status === "done";
  if (!isNewer || intent.status === "running" || intent.status === "done") return intent;

  const isCleared = (name: string | number) => !mayHaveRun(copied.get(name) ?? { status: "not_started" });
  const kept = [...known].filter(([name, step]) => isCompleted(step) || (isUnknown(step) && isCleared(name)));
  const input = copy.inputHash === intent.inputHash ? intent.input : copy.input;
  const rest = intent.rest === "not_started" || copy.status === "done" ? copy.rest : intent.rest;
  const doubts = rest !== copy.rest || kept.some(([name, step]) => copied.get(name)?.status !== step.status);
  return {
    ...copy,
    input: input ?? copy.input,
    rest,
    steps: [...new Map([...copied, ...kept]).values()],
    // The page must hear of it where the two disagree.
    revision: copy.revision + (doubts ? 1 : 0),
  };
}

function transition(intent: Intent, event: IntentEvent): Intent {
  switch (event.type) {
    case "start":
      return start(intent, event);
    case "lease":
      return { ...intent, lease: event.lease };
    case "step":
      return recordStep(intent, event);
    case "fail":
      return fail(intent, event);
    case "wait":
      return { ...intent, autoRetry: event.autoRetry };
    case "succeed":
      return succeed(intent, event);
    case "doubt":
      return { ...doubt(intent), keysUnknown: event.keysUnknown ?? intent.keysUnknown };
    case "dispel":
      return dispel(intent);
    case "choose":
      return { ...intent, choice: event.action, task: event.task ?? intent.task };
    case "settle":
      return applySettlement(intent, event);
    case "allow":
      return isQuestion(intent)
        ? { ...intent, status: "open", question: undefined, group: undefined }
        : intent;
    case "correct":
      return correct(intent, event);
    case "merge":
      return merge(intent, event);
    case "supersede":
      return { ...intent, status: intent.status === "open" && !isHarmless(intent) ? "folded" : "replaced" };
  }
}

/** The only place where an intent changes. An event that does not apply gives the same intent back. */
export function reduce(intent: Intent, event: IntentEvent): Intent {
  const next = transition(intent, event);
  if (next === intent || event.type === "lease") return next;
  return { ...next, revision: Math.max(next.revision, intent.revision + 1) };
}
