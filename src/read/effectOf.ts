import type { Effect } from "../problem/problem.js";
import type { ReadContext } from "./context.js";

/** The effect that was declared, outright or through the method. */
export function effectOf({ effect, method }: ReadContext = {}): Effect | undefined {
  return effect ?? (method ? (/^(?:GET|HEAD|OPTIONS)$/i.test(method) ? "read" : "write") : undefined);
}
