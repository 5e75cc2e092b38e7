import type { Problem } from "../problem/problem.js";

/** A Problem without the members that only its caller may set, and that no reader takes from a response. */
export function forWire({ idempotent: _declared, autoRetry: _live, ...problem }: Problem): Problem {
  return problem;
}
