import { type AgentPayload, toAgentPayload } from "../problem/toAgentPayload.js";
import type { ToolFailure } from "./protocol.js";

const REFUSED = "This call was not sent. Any work that is listed here belongs to the equal call before it.";

/** A failure as the model should get it. */
export function failureForModel({ problem, result, refused }: ToolFailure): object {
  const payload = { ...toAgentPayload(problem), ...(refused && { refused: REFUSED }) };
  return result === undefined ? payload : { problem: payload, result };
}

/** The payload in what `failureForModel` gave, which a framework may have copied since. */
export function findPayload(output: unknown): AgentPayload | undefined {
  const payload = Object(Object(output).problem ?? output);
  const isPayload =
    payload.outcome && typeof payload.next === "string" && typeof payload.retryable === "boolean";
  return isPayload ? payload : undefined;
}

/** Whether a framework should mark that result as an error. */
export const isError = ({ problem, result }: ToolFailure): boolean =>
  result === undefined && problem.outcome !== "completed";
