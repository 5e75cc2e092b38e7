import { outcomeOf } from "../problem/outcome.js";
import type { Problem, Step } from "../problem/problem.js";
import { cleanStep, creationIn } from "../recovery/creation.js";
import type { Call } from "../recovery/history/calls.js";
import { humanize } from "../ui/text/names.js";
import type { Translator } from "../ui/text/translator.js";

export const nameOf = ({ facts, tool }: Call): string => facts.operation ?? humanize(tool);

/** A tool with no declared effect is listed as having run, never as having created something. */
function stepsOf(call: Call, t: Translator): Step[] {
  const label = nameOf(call);
  if (!call.facts.effect) return [{ label: t("chat.ran", { name: label }), status: "completed" }];
  const recorded = call.intent?.steps.map(({ key: _key, revision: _revision, ...step }) => ({
    label,
    ...step,
  }));
  return recorded?.length
    ? recorded
    : [cleanStep({ label, status: "completed", ...creationIn(call.output) })];
}

/** The work that the given calls finished. Reads are left out, and a repeated result is listed once. */
export function completedWork(calls: Call[], t: Translator): Step[] {
  const finished = calls.filter(
    ({ status, problem, facts }) =>
      facts.effect !== "read" && (status === "succeeded" || problem?.outcome === "completed"),
  );
  const once = new Map(finished.map((call) => [call.intent?.id ?? call, call]));
  return [...once.values()].flatMap((call) => stepsOf(call, t));
}

/** The problem as part of its task: earlier work first, then its own steps, or itself as a step. */
export function afterWork(problem: Problem, work: Step[], label: string): Problem {
  if (work.length === 0) return problem;
  const { readOnly, steps: own, outcome, ...rest } = problem;
  const status = outcome === "unknown" || outcome === "completed" ? outcome : "failed";
  const steps = [...work, ...(own ?? [{ label, status } satisfies Step])];
  return { ...rest, steps, outcome: outcomeOf(steps, outcome) };
}
