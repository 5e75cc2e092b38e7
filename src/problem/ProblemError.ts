import type { Problem } from "./problem.js";
import { problemText } from "./problemText.js";
import { sentences } from "./text/plainText.js";

/**
 * An error that carries a Problem. Its message is the card's title and detail, in English. The hooks reject
 * with it, and `cause` is what was caught.
 */
export class ProblemError extends Error {
  override readonly name = "ProblemError";
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    const { title, detail } = problemText(problem);
    super(sentences([title, detail]), options);
    this.problem = problem;
  }
}
