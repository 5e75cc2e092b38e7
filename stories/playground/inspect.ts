import { findProblem, type Problem } from "problem-ui/core";
import { type Advice, advise } from "./advise.js";
import { jsonMistakeIn, parseReply, type Reply } from "./parseReply.js";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/** The playground's form, as it was typed. */
export interface Input {
  text: string;
  method: string;
  /** Used only for a bare body. */
  status: string;
}

export type Inspection =
  | { verdict: "mistake" | "success"; summary: string }
  | { verdict: "failure"; summary: string; problem: Problem; advice: Advice[] };

/** The readers find no problem in a redirect or a cut-off body, but neither proves a success. */
function withoutProblem({ status, body }: Reply): Inspection {
  if (status && status >= 300 && status !== 304) {
    return { verdict: "mistake", summary: `${status} is a redirect. Run curl with -iL to follow it.` };
  }
  if (jsonMistakeIn(body)) {
    return { verdict: "mistake", summary: "The body is not valid JSON. Check that the paste is whole." };
  }
  const hint = status ? "" : " If this body came with an error status, enter it.";
  return { verdict: "success", summary: `This is a success, so there is no card.${hint}` };
}

/** Reads what was pasted, as an app would read the reply. */
export function inspect({ text, method, status }: Input): Inspection {
  const parsed = parseReply(text, status);
  if ("mistake" in parsed) return { verdict: "mistake", summary: parsed.mistake };

  const { reply } = parsed;
  // With no status, only the body can say that something failed.
  const problem = findProblem({ ...reply, status: reply.status ?? 200 }, { method });
  if (!problem) return withoutProblem(reply);
  const summary = `This is a failure of the kind “${problem.kind}”.`;
  return { verdict: "failure", summary, problem, advice: advise(problem, reply) };
}
