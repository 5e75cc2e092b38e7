import { redactDeep } from "../problem/redactDeep.js";
import type { Intent } from "../recovery/intent.js";
import type { Failure } from "../recovery/judge.js";
import type { Ending } from "../recovery/submit.js";
import { viewIn } from "../recovery/toView.js";
import { isToolFailure } from "./isToolFailure.js";
import type { ToolFailure } from "./protocol.js";

/** What a failed call did get, less anything secret in the rows that failed. */
function partialResult({ problem, error, returned }: Failure): Pick<ToolFailure, "result"> {
  if (isToolFailure(error)) return error.result === undefined ? {} : { result: redactDeep(error.result) };
  const gotSome = problem.selfAnswered || problem.steps?.some(({ status }) => status === "completed");
  const isData =
    returned &&
    typeof error === "object" &&
    !!error &&
    !(error instanceof Response || error instanceof Error);
  // An MCP error result is the failure itself, in a form that the Problem replaces.
  return gotSome && isData && !("isError" in error) ? { result: redactDeep(error) } : {};
}

/** What a tool call returns. One that was not sent never looks like a plain success. */
export function toolOutput(
  { admission, intent, verdict }: Ending<unknown>,
  intents: ReadonlyMap<string, Intent>,
): unknown {
  if (verdict)
    return "value" in verdict ? verdict.value : { problem: verdict.problem, ...partialResult(verdict) };
  const problem = viewIn(intents, intent);
  if (intent.status === "done") {
    const result = intent.result?.value;
    return {
      problem: { ...problem, notSent: { reason: "earlier" } },
      ...(result !== undefined && { result }),
      refused: true,
    };
  }
  return admission === "refuse" || admission === "join" ? { problem, refused: true } : { problem };
}
