import { DURATIONS, isProblem, OUTCOMES, RECOVERIES } from "../problem/isProblem.js";
import { KINDS } from "../problem/kinds.js";
import { CALLER_MEMBERS } from "../problem/owners.js";
import type { Problem, ProblemKind, Step } from "../problem/problem.js";
import { type Finding, merge } from "./finding.js";
import { ISO_INSTANT, parseInstant } from "./parse/delays.js";
import {
  asRecord,
  asStatus,
  asText,
  type Fields,
  fold,
  isError,
  isRecord,
  matches,
  memoize,
  oneOf,
} from "./values.js";
import { playsRole } from "./vocabulary.js";

const KIND_NAMES = Object.keys(KINDS) as ProblemKind[];

/** Members of a Problem that no decision rests on. They are checked when it is cleaned. */
const CARRIED = [
  "type",
  "instance",
  "tool",
  "operation",
  "dailyCap",
  "moreSteps",
  "scopes",
  "reference",
  "truncated",
];
const ALREADY_READ = /^(?:title|detail|message|status|code|errors|invalidparams|violations|extensions)$/;
const NO_EXTENSIONS = [...CARRIED, ...CALLER_MEMBERS];

const isExtension = memoize((key) => {
  const name = fold(key);
  const isEvidence = (["stated", "reference", "retryable", "delay"] as const).some((role) =>
    playsRole(name, role),
  );
  return !(isEvidence || ALREADY_READ.test(name) || NO_EXTENSIONS.includes(key));
});

const STATUS_WORDS: [RegExp, Step["status"]][] = [
  [/^(?:not.?started|skipped|pending|rolled.?back)$/i, "not_started"],
  [
    /(?:^|_)(?:fail(?:ed|ure)?|error(?:ed)?|rejected|invalid|gone|not.?found|timeout|blocked|restricted|paywall|unsafe)$|javascript|^unsupported/i,
    "failed",
  ],
  [
    /(?:^|_)(?:completed?|succe(?:ss(?:ful)?|eded)|ok|done|created|updated|deleted|sent|fulfilled)$/i,
    "completed",
  ],
];

const lookUpStatusWord = memoize((word) => STATUS_WORDS.find(([pattern]) => pattern.test(word))?.[1] ?? null);

export const asStepStatus = (word: unknown): Step["status"] | undefined =>
  (typeof word === "string" && lookUpStatusWord(word)) || undefined;

export function readSteps(steps: unknown): Step[] | undefined {
  if (!Array.isArray(steps)) return;
  return steps
    .filter((step) => isRecord(step) && (step.status || step.id))
    .map(({ label, name, status, id, href, detail }) => ({
      label: label ?? name,
      // A step whose status we cannot read may still have run.
      status: asStepStatus(status) ?? "unknown",
      id,
      href,
      detail,
    }));
}

const pick = (source: Fields, names: readonly string[]): Finding =>
  Object.fromEntries(names.map((name) => [name, source[name]]));

export function readExtensions(source: Fields): Problem["extensions"] {
  const names = Object.keys(source).filter(isExtension);
  if (names.length === 0 && !source.extensions) return;
  return { ...pick(source, names), ...asRecord(source.extensions) } as Problem["extensions"];
}

/** Reads those members of a Problem that an API's own body may carry. */
export function readOwnMembers(source: Fields): Finding {
  const retryAt = source.retryAt ?? source.retryat;
  const isInstant = matches(ISO_INSTANT, retryAt) && parseInstant(retryAt);
  return {
    kind: oneOf(KIND_NAMES, source.kind),
    recovery: oneOf(RECOVERIES, source.recovery),
    duration: oneOf(DURATIONS, source.duration),
    outcome: oneOf(OUTCOMES, source.outcome),
    retryAt: isInstant ? asText(retryAt) : undefined,
    steps: readSteps(source.steps),
    choices: source.choices as Problem["choices"],
    prerequisite: source.prerequisite as Problem["prerequisite"],
    actions: source.actions as Problem["actions"],
  };
}

/** Reads every member in the Problem's own spelling, as a stored Problem or a host's rule gives them. */
export function readStated(source: Fields): Finding {
  return merge(readOwnMembers(source), pick(source, CARRIED), {
    title: asText(source.title),
    detail: asText(source.detail),
    status: typeof source.status === "number" ? asStatus(source.status) : undefined,
    code: asText(source.code),
    errors: Array.isArray(source.errors) ? source.errors.filter(isRecord) : undefined,
    extensions: readExtensions(source),
  });
}

/** The Problem that a caller itself passed or threw. Only that speaks for the caller, never a reply or a result. */
export function findOwnProblem(failure: unknown): Fields | undefined {
  const own = isError(failure) && failure.name === "ProblemError" ? failure.problem : failure;
  return isProblem(own) ? own : undefined;
}

export const readCallerMembers = (problem: Fields): Finding => pick(problem, CALLER_MEMBERS);
