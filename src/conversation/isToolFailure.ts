import { isProblem } from "../problem/isProblem.js";
import type { ToolFailure } from "./protocol.js";

/** Narrows a guarded tool's output to its failure. */
export function isToolFailure(output: unknown): output is ToolFailure {
  return isProblem((output as Partial<ToolFailure> | null | undefined)?.problem);
}
