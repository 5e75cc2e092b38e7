export { fieldErrors } from "./problem/fieldErrors.js";
export { nextActions } from "./problem/nextActions.js";
export { ProblemError } from "./problem/ProblemError.js";
export type {
  Action,
  ActionKind,
  Choice,
  Duration,
  Effect,
  FieldError,
  Outcome,
  Problem,
  ProblemKind,
  Recovery,
  Step,
} from "./problem/problem.js";
export { type ProblemText, type ProblemTextOptions, problemText } from "./problem/problemText.js";
export { redact } from "./problem/redact.js";
export { type Settlement, type StatusAnswer, settle } from "./problem/settle.js";
export { type AgentPayload, toAgentPayload } from "./problem/toAgentPayload.js";
export type { ReadContext, Rule, RuleInput } from "./read/context.js";
export { findProblem } from "./read/findProblem.js";
export { readFailure } from "./read/readFailure.js";
export { readProblem } from "./read/readProblem.js";
export { toProblem } from "./read/toProblem.js";
