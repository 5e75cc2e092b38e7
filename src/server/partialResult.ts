import type { ProblemError } from "../problem/ProblemError.js";
import { redactDeep } from "../problem/redactDeep.js";
import type { ToolFailure } from "../recovery/history/protocol.js";
import { isToolFailure } from "./isToolFailure.js";

/** What a partly successful call did get, less anything secret in the rows that failed. */
export function partialResult({ problem, cause }: ProblemError): Pick<ToolFailure, "result"> {
  if (isToolFailure(cause)) return cause.result === undefined ? {} : { result: redactDeep(cause.result) };
  const gotSome = problem.steps?.some(({ status }) => status === "completed");
  const isData =
    !!cause && typeof cause === "object" && !(cause instanceof Error || cause instanceof Response);
  // An MCP error result is the failure itself, in a form that the Problem replaces.
  return gotSome && isData && !("isError" in cause) ? { result: redactDeep(cause) } : {};
}
