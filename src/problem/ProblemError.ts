import type { Problem } from "./problem.js";

/** An error that carries a Problem. The hooks reject with it, and `cause` is what was caught. */
export class ProblemError extends Error {
  override readonly name = "ProblemError";
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    super(problem.detail ?? problem.title ?? problem.kind, options);
    this.problem = problem;
  }
}
