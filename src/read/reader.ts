import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "./context.js";
import { findProblem } from "./findProblem.js";
import { readFailure } from "./readFailure.js";
import { toProblem } from "./toProblem.js";

/** The functions that a chat reads failures with. A page that is given fewer formats ships less code. */
export interface Reader {
  toProblem: typeof toProblem;
  findProblem: typeof findProblem;
  readFailure: (response: Response, context: ReadContext | undefined) => Promise<Problem>;
}

export const fullReader: Reader = { toProblem, findProblem, readFailure };
