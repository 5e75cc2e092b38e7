export { ProblemMessageError } from "./ProblemMessageError.js";
export { ProblemToolFallback, withProblemCard } from "./ProblemToolFallback.js";
export { ThreadProblems, type ThreadProblemsProps } from "./ThreadProblems.js";
