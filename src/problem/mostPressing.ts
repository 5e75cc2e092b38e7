import type { Problem } from "./problem.js";

/** What waiting cannot mend matters most, above all if only a person can. A model's slip matters least. */
function urgency({ kind, duration, recovery, selfAnswered }: Problem): number {
  if (kind === "malformed_call" || selfAnswered) return 0;
  if (duration !== "permanent") return duration === "temporary" ? 1 : 2;
  return recovery === "permission" || recovery === "human_decision" ? 4 : 3;
}

/** Of several failures, the one that leads. The first wins a tie. */
export function mostPressing<Failure extends { problem: Problem }>(
  failures: readonly Failure[],
): Failure | undefined {
  return failures.reduce<Failure | undefined>(
    (lead, failure) => (lead && urgency(lead.problem) >= urgency(failure.problem) ? lead : failure),
    undefined,
  );
}
