import { OUTCOMES } from "../problem/isProblem.js";
import { asSourceSaid } from "../problem/owners.js";
import type { InputValue, Step } from "../problem/problem.js";
import { REDACTED } from "../problem/redactSecrets.js";
import { cleanProblem } from "../read/clean/cleanProblem.js";
import { toStoredProblem } from "../read/smallReader.js";
import { cleanStep } from "./creation.js";
import { type Format1, fromFormat1 } from "./fromFormat1.js";
import { createIntent, type Intent, type Status, type StepRecord } from "./intent.js";
import type { Change } from "./Ledger.js";
import type { IntentEvent } from "./reduce.js";
import { compact } from "./toView.js";

/** A step as a browser may hold it. An ID that redaction has changed counts as not known. */
export function toStoredStep({ exact, ...step }: StepRecord): StepRecord {
  return compact(exact?.id && step.key ? { ...step, idLost: true } : step);
}

/** An intent as a browser may hold it: plain JSON, with nothing raw in it. */
export function toStored(intent: Intent): Intent {
  const { input: _raw, result: _result, lease: _lease, autoRetry: _wait, steps, ...copy } = intent;
  return compact({ ...copy, steps: steps.map(toStoredStep) });
}

/** A journal's change as a browser may hold it. */
export function toStoredChange(change: Change): Change {
  if ("turn" in change) return change;
  if ("intent" in change) return { ...change, intent: toStored(change.intent) };
  return { ...change, event: toStoredEvent(change.event) };
}

function toStoredEvent(event: IntentEvent): IntentEvent {
  switch (event.type) {
    case "start":
    case "correct":
      return { ...event, input: undefined };
    case "step":
      return { ...event, step: toStoredStep(event.step) };
    case "succeed":
      return { type: "succeed", created: event.created && toStoredStep(event.created) };
    case "settle":
      return { ...event, exactId: undefined };
    case "merge":
      return { ...event, copy: toStored(event.copy) };
    default:
      return event;
  }
}

const STATUSES: Status[] = [
  "running",
  "open",
  "folded",
  "held",
  "asked",
  "done",
  "skipped",
  "answered",
  "replaced",
];
const STEP_STATUSES: Step["status"][] = ["completed", "failed", "unknown", "not_started"];

const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const texts = (value: unknown): string[] | undefined =>
  Array.isArray(value) ? value.map(String) : undefined;
const flag = (value: unknown): true | undefined => value === true || undefined;
const inputValues = (value: InputValue[] | undefined) => cleanProblem({ inputSummary: value }).inputSummary;

export function restoreStep({ key, round, planned, idLost, carried, ...stored }: StepRecord): StepRecord {
  const status = STEP_STATUSES.includes(stored.status) ? stored.status : "unknown";
  const step = cleanStep({ ...stored, status, id: text(stored.id) });
  const isAltered = stored.id !== undefined && (step.id !== stored.id || step.id.includes(REDACTED));
  return compact({
    ...step,
    key: text(key),
    round: Number.isInteger(round) ? round : undefined,
    planned: flag(planned),
    idLost: flag(idLost || (!!key && isAltered)),
    carried: flag(carried),
  });
}

function restoreQuestion({ rival, changes, cutsBatch }: NonNullable<Intent["question"]>): Intent["question"] {
  return { rival: String(rival), changes: inputValues(changes), cutsBatch: flag(cutsBatch) };
}

/** A stored intent of any format, checked and redacted like any other input. `undefined` if it is not one. */
export function restoreIntent(
  given: unknown,
  declared: Pick<Intent, "tool" | "operation" | "effect">,
): Intent | undefined {
  const { version, id, steps } = (given ?? {}) as { version?: unknown } & Omit<Intent, "version">;
  if (typeof id !== "string" || !Array.isArray(steps) || !steps.every((step) => step?.status)) return;
  const stored = (version === 1 ? fromFormat1(given as Format1) : given) as Intent;
  const { status, revision, round, attempts, rest, cause, question } = stored;
  const isWhole = [revision, round, attempts].every(Number.isSafeInteger);
  if (stored.version !== 2 || !isWhole || !STATUSES.includes(status) || !OUTCOMES.includes(rest)) return;

  const { tool, operation, settled } = cleanProblem({ ...compact(declared), settled: stored.settled });
  return compact(
    createIntent(id, {
      status,
      revision,
      round,
      attempts,
      rest,
      tool,
      operation,
      settled,
      effect: declared.effect,
      steps: stored.steps.map(restoreStep),
      cause: cause ? asSourceSaid(toStoredProblem(cause)) : undefined,
      summary: inputValues(stored.summary),
      question: question ? restoreQuestion(question) : undefined,
      inputHash: text(stored.inputHash),
      identityHash: text(stored.identityHash),
      task: text(stored.task),
      group: text(stored.group),
      turn: text(stored.turn),
      choice: text(stored.choice),
      formerHashes: texts(stored.formerHashes),
      rowHashes: texts(stored.rowHashes),
      planned: flag(stored.planned),
      lifted: flag(stored.lifted),
      retriedDenial: flag(stored.retriedDenial),
      unwatched: flag(stored.unwatched),
      keysUnknown: flag(stored.keysUnknown),
    }),
  );
}
