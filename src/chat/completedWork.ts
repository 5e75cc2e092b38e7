import type { ChatCall, History } from "../conversation/history.js";
import { overallOutcome } from "../problem/outcome.js";
import type { Problem, Step } from "../problem/problem.js";
import { humanize } from "../problem/text/names.js";
import type { Translator } from "../problem/text/translator.js";
import { compact, shownSteps } from "../recovery/toView.js";

export const callLabel = ({ facts, tool }: ChatCall, t: Translator): string =>
  facts.operation ?? (tool ? humanize(tool) : t("chat.cut"));

/** The work that the given calls finished. Reads are left out, and each intent is listed once. */
export function completedWork(calls: ChatCall[], { intents }: History, t: Translator): Step[] {
  const writes = calls.filter(({ facts, tool }) => tool && facts.effect !== "read");
  return [...new Map(writes.map((call) => [call.intentId ?? "", call]))].flatMap(([id, call]): Step[] => {
    const intent = intents.get(id);
    if (intent?.status !== "done") return [];
    const label = callLabel(call, t);
    // A tool with no declared effect is listed as having run, never as having created something.
    if (!call.facts.effect) return [{ label: t("chat.ran", { name: label }), status: "completed" }];
    const steps = shownSteps(intent).map((step) => ({ label, ...step }));
    return steps.length > 0 ? steps : [{ label, status: "completed" }];
  });
}

/** The problem as part of its task: earlier work first, then its own steps, or itself as a step. */
export function afterWork(problem: Problem, work: Step[], label: string): Problem {
  if (work.length === 0) return problem;
  const { readOnly: _read, steps: own, outcome, missingId, ...rest } = problem;
  const status = outcome === "unknown" || outcome === "completed" ? outcome : "failed";
  const steps = [...work, ...(own ?? [{ label, status } satisfies Step])];
  return compact({
    ...rest,
    steps,
    outcome: overallOutcome(steps, outcome),
    missingId: missingId === undefined ? undefined : missingId + work.length,
  });
}
