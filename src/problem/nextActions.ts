import { KINDS } from "./kinds.js";
import { hasCompletedStep, hasCompletedWork, isUnconfirmed } from "./outcome.js";
import type { Action, ActionKind, Problem } from "./problem.js";

export const MAX_ATTEMPTS = 3;

/** Actions that remove a cause and send nothing themselves, so a source may name them. */
const REMEDIES: readonly ActionKind[] = [
  "edit_input",
  "sign_in",
  "request_access",
  "fix_account",
  "do_prerequisite",
  "choose",
];

/** The one safe way to send again, if there is one. Every retry in the kit asks here first. */
export function safeRepeat(problem: Problem): "retry" | "resume" | undefined {
  if (problem.duration === "permanent" || problem.outcome === "completed" || isUnconfirmed(problem)) return;
  if (problem.missingId !== undefined || problem.selfAnswered) return;
  return hasCompletedWork(problem) ? "resume" : "retry";
}

function remedyFor({ kind, actions, choices, settled }: Problem): ActionKind | undefined {
  if (kind === "restricted" || settled === "fixed") return;
  if (choices?.length) return "choose";
  return actions?.find((action) => REMEDIES.includes(action.kind))?.kind ?? KINDS[kind].remedy;
}

/** An outage ends however often it was tried. A fault that nobody can name, and that keeps coming back, may not. */
function isWorthRepeating({ duration, attempts = 0 }: Problem): boolean {
  return duration === "temporary" || attempts < MAX_ATTEMPTS;
}

/** An agent can carry on without a tool. Other work, and work that is half done, needs a higher limit. */
const wayPastDailyCap = (problem: Problem): ActionKind =>
  problem.tool && !hasCompletedWork(problem) ? "skip" : "fix_account";

function rank(problem: Problem): (ActionKind | undefined)[] {
  const { notSent } = problem;
  if (isUnconfirmed(problem)) return ["check_status", "escalate"];
  if (notSent?.reason === "repeat") return ["repeat", "skip"];
  if (notSent?.reason === "changed") return [notSent.amendable && "amend", "start_new", "skip"];
  if (problem.missingId !== undefined) return ["check_status", "skip", "escalate"];
  if (problem.outcome === "completed" || problem.selfAnswered) return ["skip", "escalate"];

  const repeat = safeRepeat(problem);
  const remedy = remedyFor(problem);
  if (!repeat && !remedy) return ["skip", "escalate"];

  const isCappedToday = repeat && problem.dailyCap && !problem.retryAt && !problem.settled;
  if (isCappedToday) return [remedy ?? wayPastDailyCap(problem), repeat, "escalate"];

  // Skipping means something only where the call is one step of a larger task.
  const skip = problem.tool || hasCompletedStep(problem) ? "skip" : undefined;
  const remedyComesFirst = remedy && problem.duration !== "temporary";
  if (problem.settled || (isWorthRepeating(problem) && !remedyComesFirst)) {
    return [repeat, remedy ?? skip, "escalate"];
  }
  return remedy ? [remedy, repeat ?? skip, "escalate"] : ["escalate", repeat, skip];
}

/** The two or three safe things to do next, best first. */
export function nextActions(problem: Problem): Action[] {
  const kinds = rank(problem).filter((kind) => kind !== undefined);
  return kinds.map((kind) => {
    // Following a link is a request that we cannot vouch for, so it never stands in for a repeat.
    const linkable = kind !== "retry" && kind !== "resume" && problem.kind !== "restricted";
    const href = linkable && problem.actions?.find((action) => action.kind === kind)?.href;
    return href ? { kind, href } : { kind };
  });
}
