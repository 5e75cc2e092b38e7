import { asSourceSaid } from "../../problem/owners.js";
import type { Problem } from "../../problem/problem.js";
import { unlistedOutcome } from "../../recovery/afterFailure.js";
import { createIntent, type Intent } from "../../recovery/intent.js";
import { compact, toView } from "../../recovery/toView.js";

/** A bare card has only a Problem, so it makes the intent that would have added up to it. */
export function toIntent(problem: Problem): Intent {
  const { readOnly, idempotent, attempts = 1, settled, missingId } = problem;
  const { steps = [], ...cause } = asSourceSaid(problem);
  return createIntent("", {
    cause,
    attempts,
    settled,
    effect: readOnly ? "read" : idempotent ? "idempotent" : "write",
    steps: steps.map((step, index) => (index === missingId ? { ...step, idLost: true } : step)),
    rest: unlistedOutcome(problem),
  });
}

/** That intent as it is now, claiming no more than the Problem that it came from. */
export function toShown(intent: Intent, { effectDeclared, inputSummary, notSent }: Problem): Problem {
  return compact({
    ...toView(intent),
    effectDeclared,
    inputSummary,
    notSent: intent.status === "skipped" ? notSent : undefined,
  });
}
