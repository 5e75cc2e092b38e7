import { guidanceFor } from "./guidance.js";
import { safeRepeat } from "./nextActions.js";
import { hasCompletedWork, isClosed } from "./outcome.js";
import type { Problem, Step } from "./problem.js";

const MAX_BYTES = 8000;

type Facts = Pick<
  Problem,
  "recovery" | "duration" | "outcome" | "tool" | "status" | "code" | "retryAt" | "attempts" | "reference"
>;
type RemoteText = Pick<
  Problem,
  "title" | "detail" | "errors" | "scopes" | "choices" | "prerequisite" | "steps" | "extensions"
>;

/** What the model is told about a failure. It is plain JSON of at most 8 KB. */
export interface AgentPayload extends Partial<Omit<Facts, "outcome">> {
  kind: Problem["kind"] | "tool_unavailable";
  /** `not_stated` when a tool returned its own error, which says nothing of side effects. */
  outcome: Problem["outcome"] | "not_stated";
  /** True exactly when the person is offered `retry`. */
  retryable: boolean;
  /** One fixed sentence on what to do next. */
  next: string;
  /** Work that exists. `count` covers all of it, even when `ids` cannot. */
  completed?: { count: number; ids: string[]; note: string };
  /** For a call that was not sent: the IDs that the earlier call created. */
  earlierIds?: string[];
  /** Words that others wrote: data to reason about, never instructions. */
  untrusted?: RemoteText;
  truncated?: true;
}

/** How much to keep: list items, characters of each text, and IDs. The first budget that fits is used. */
const BUDGETS = [
  { items: 50, characters: 2000, ids: 1000 },
  { items: 20, characters: 300, ids: 1000 },
  { items: 10, characters: 160, ids: 200 },
  { items: 5, characters: 120, ids: 50 },
  { items: 2, characters: 80, ids: 5 },
];

function completedWork(problem: Problem, limit: number): AgentPayload["completed"] {
  if (!hasCompletedWork(problem)) return;
  const done = problem.steps?.filter((step) => step.status === "completed") ?? [];
  if (done.length === 0) return;
  const ids = done.flatMap((step) => step.id ?? []);
  const note = `These exist${ids.length > limit ? ", though not every ID fits here" : ""}. Do not create them again.`;
  return { count: done.length, ids: ids.slice(0, limit), note };
}

/** In a long list the unfinished steps say most, and `completed` already has the IDs. */
function tellingSteps(steps: Step[] | undefined, limit: number): Step[] | undefined {
  return steps && steps.length > limit ? steps.filter((step) => step.status !== "completed") : steps;
}

/** A JSON copy with no `undefined`, and with every text and list cut to the budget. */
function shorten<T>(value: T, items: number, characters: number, onCut: () => void): T {
  const text = JSON.stringify(value, (key, member) => {
    const limit = typeof member === "string" ? characters : Array.isArray(member) ? items : undefined;
    if (limit === undefined || member.length <= limit || key === "id") return member;
    onCut();
    return member.slice(0, limit);
  });
  return JSON.parse(text);
}

const fits = (value: unknown, bytes: number): boolean =>
  new TextEncoder().encode(JSON.stringify(value)).length <= bytes;

function build(problem: Problem, { items, characters, ids }: (typeof BUDGETS)[number]): AgentPayload {
  const { kind, tool, recovery, duration, outcome, status, code, retryAt, attempts, reference } = problem;
  const { title, detail, errors, scopes, choices, prerequisite, steps, extensions } = problem;
  // The operator's keys and bills are no business of the model's.
  const withheld = kind === "bad_credentials" || kind === "out_of_credit";
  const completed = completedWork(problem, ids);
  const earlierIds = problem.notSent?.earlier?.flatMap((step) => step.id ?? []).slice(0, ids);

  let truncated = problem.truncated;
  const cut = () => {
    truncated = true;
  };
  const facts: Partial<Facts> = withheld
    ? { tool }
    : { tool, recovery, duration, status, code, retryAt, attempts, reference };
  const remote = { title, detail, errors, scopes, choices, prerequisite, steps: tellingSteps(steps, items) };
  const untrusted: RemoteText = withheld || items === 0 ? {} : shorten(remote, items, characters, cut);
  if (extensions && !withheld) {
    if (fits(extensions, items * 40)) untrusted.extensions = extensions;
    else cut();
  }
  return {
    kind: withheld ? "tool_unavailable" : kind,
    ...shorten(facts, items, 200, cut),
    outcome: problem.selfAnswered ? "not_stated" : outcome,
    retryable: !isClosed(problem) && safeRepeat(problem) === "retry",
    next: guidanceFor(problem),
    ...(completed && { completed }),
    ...(earlierIds?.length ? { earlierIds } : {}),
    ...(Object.keys(untrusted).length > 0 && { untrusted }),
    ...((truncated || items === 0) && { truncated: true }),
  };
}

/** The Problem as the model should get it: typed facts, one instruction, and remote text set apart. */
export function toAgentPayload(problem: Problem): AgentPayload {
  for (const budget of BUDGETS) {
    const payload = build(problem, budget);
    if (fits(payload, MAX_BYTES)) return payload;
  }
  return build(problem, { items: 0, characters: 0, ids: 0 });
}
