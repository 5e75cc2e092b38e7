import { isProblem } from "./isProblem.js";
import { clientProblem } from "./kinds.js";
import type { Problem } from "./problem.js";

type Check = (value: unknown) => boolean;
type Checks = Record<string, Check>;

const text: Check = (value) => typeof value === "string";
const number: Check = (value) => typeof value === "number";
const oneOf =
  (...words: unknown[]): Check =>
  (value) =>
    words.includes(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);

/** Text that may be absent. Some stores write that as `null`. */
const texts = (...names: string[]): Checks =>
  Object.fromEntries(names.map((name) => [name, (value) => text(value ?? "")]));

function objectWith(checks: Checks): Check {
  const members = Object.entries(checks);
  return (value) =>
    !!value && members.every(([name, check]) => check((value as Record<string, unknown>)[name]));
}

const records = (checks: Checks): Check => optional(listOf(objectWith(checks)));

const steps = records({
  ...texts("label", "id", "href", "detail"),
  status: oneOf("completed", "failed", "unknown", "not_started"),
});
const inputValues = records({ ...texts("value", "was"), pointer: text });

/** Whether each member that becomes text has its declared type. */
const isWellFormed = objectWith({
  ...texts(
    "type",
    "title",
    "detail",
    "instance",
    "code",
    "tool",
    "operation",
    "retryAt",
    "reference",
    "settled",
  ),
  status: optional(number),
  attempts: optional(number),
  missingId: optional(number),
  steps,
  inputSummary: inputValues,
  scopes: optional(listOf(text)),
  errors: records({ ...texts("pointer", "detail", "expected"), allowed: optional(listOf(text)) }),
  choices: records({ ...texts("label"), value: text }),
  actions: records(texts("href")),
  prerequisite: optional(objectWith(texts("tool", "label"))),
  autoRetry: optional(objectWith({ state: oneOf("waiting", "offline", "paused"), maxAttempts: number })),
  notSent: optional(
    objectWith({
      reason: oneOf("waiting", "repeat", "earlier", "changed"),
      earlier: steps,
      changes: inputValues,
    }),
  ),
});

/**
 * The Problem in a value, for code that bundles no readers. Nothing else has been redacted, so none of its
 * words are shown, and nobody knows what became of its work.
 */
export function showable(value: unknown): Problem {
  try {
    const problem =
      value instanceof Error && value.name === "ProblemError" && "problem" in value ? value.problem : value;
    if (isProblem(problem) && isWellFormed(problem)) return problem;
  } catch {
    // A value that throws when it is read is no Problem either.
  }
  console.error("problem-ui: this is not a Problem. Read it with toProblem(), or give it to <ProblemCard>.");
  return clientProblem("unexpected", undefined, "unknown");
}
