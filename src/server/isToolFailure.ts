import { KINDS } from "../problem/kinds.js";
import type { ToolFailure } from "../recovery/history/protocol.js";

/** Narrows a guarded tool's output to its failure. */
export function isToolFailure(output: unknown): output is ToolFailure {
  const problem = (output as Partial<ToolFailure> | null | undefined)?.problem;
  return typeof problem?.outcome === "string" && Object.hasOwn(KINDS, problem.kind);
}
