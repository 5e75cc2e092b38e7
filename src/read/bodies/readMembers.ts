import { KINDS } from "../../problem/kinds.js";
import type { Problem, ProblemKind, Step } from "../../problem/problem.js";
import { stepStatusOf } from "../batches/rows.js";
import type { Finding } from "../finding.js";
import { ISO_INSTANT, instantOf } from "../http/delays.js";
import { type Fields, fold, isRecord, matches, oneOf, recordOf, statusOf, textOf } from "../values.js";
import { NAMES } from "./vocabulary.js";

const KIND_NAMES = Object.keys(KINDS) as ProblemKind[];
const RECOVERIES = Object.values(KINDS).map((defaults) => defaults.recovery);
const DURATIONS = ["temporary", "permanent", "unknown"] as const;
const OUTCOMES = ["not_started", "partial", "unknown", "completed"] as const;

/** Members that are not extensions, because a Problem has them or a reader has used them. */
const KNOWN = new Set([
  ..."type instance kind tool operation recovery duration outcome idempotent readonly dailycap attempts autoretry steps moresteps choices prerequisite actions extensions settled truncated".split(
    " ",
  ),
  ...["status", "code", "title", "detail", "message", "errors", "invalidparams", "violations", "scopes"],
  ...NAMES.reference,
  ...NAMES.retryable,
  ...NAMES.delay,
]);

/** Whether a value has the members that every Problem has. It still has to be checked and redacted. */
export function isProblem(value: unknown): value is Problem & Fields {
  return (
    isRecord(value) &&
    !!oneOf(KIND_NAMES, value.kind) &&
    !!oneOf(RECOVERIES, value.recovery) &&
    !!oneOf(DURATIONS, value.duration) &&
    !!oneOf(OUTCOMES, value.outcome)
  );
}

export function stepsOf(steps: unknown): Step[] | undefined {
  if (!Array.isArray(steps)) return;
  // A step whose status we cannot read may still have run.
  return steps
    .filter((step) => isRecord(step) && (step.status || step.id))
    .map((step) => ({
      ...step,
      label: step.label ?? step.name,
      status: stepStatusOf(step.status) ?? "unknown",
    }));
}

/** The members that a decision rests on, checked. The rest are checked when the Problem is cleaned. */
function readVerdict(source: Fields): Finding {
  return {
    kind: oneOf(KIND_NAMES, source.kind),
    recovery: oneOf(RECOVERIES, source.recovery),
    duration: oneOf(DURATIONS, source.duration),
    outcome: oneOf(OUTCOMES, source.outcome),
    retryAt:
      matches(ISO_INSTANT, source.retryAt) && instantOf(source.retryAt) ? textOf(source.retryAt) : undefined,
    steps: stepsOf(source.steps),
  };
}

function extensionsOf(source: Fields): Problem["extensions"] {
  const own = Object.entries(source).filter(([name]) => !KNOWN.has(fold(name)));
  return { ...Object.fromEntries(own), ...recordOf(source.extensions) } as Problem["extensions"];
}

/** Members in the Problem's own spelling, as a stored Problem or a host's rule gives them. */
export function readStated(source: Fields): Finding {
  const { type, title, detail, instance, tool, operation, readOnly, dailyCap, attempts, moreSteps } = source;
  const { errors, scopes, choices, prerequisite, actions, reference, settled, truncated } = source;
  const unchecked = {
    type,
    instance,
    tool,
    operation,
    readOnly,
    dailyCap,
    attempts,
    moreSteps,
    scopes,
    choices,
    prerequisite,
    actions,
    reference,
    settled,
    truncated,
  };
  return {
    ...(unchecked as Finding),
    ...readVerdict(source),
    title: textOf(title),
    detail: textOf(detail),
    status: typeof source.status === "number" ? statusOf(source.status) : undefined,
    code: textOf(source.code),
    errors: Array.isArray(errors) ? errors.filter(isRecord) : undefined,
    extensions: extensionsOf(source),
  };
}

export const readStored = (problem: Fields): Finding => ({
  ...readStated(problem),
  form: "problem",
  body: problem,
});

/** Reads the members of RFC 9457, and those of ours that an API's own body may carry. */
export function readMembers(body: Fields, fields: Fields, isDeclared?: boolean): Finding {
  const title = textOf(fields.title);
  const hasType = matches(/^(?:https?:|urn:|tag:|about:|\/)/, fields.type);
  const { choices, prerequisite, actions, attempts } = fields;
  const own = {
    ...readVerdict({ ...fields, retryAt: fields.retryat }),
    ...({ choices, prerequisite, actions, attempts } as Finding),
  };
  if (!(isDeclared || hasType || (title && (fields.status || fields.detail)))) return own;
  return {
    ...own,
    form: "document",
    type: textOf(fields.type),
    title,
    instance: textOf(fields.instance),
    extensions: extensionsOf(body),
  };
}
