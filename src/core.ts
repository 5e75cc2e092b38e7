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
export { type Settlement, type StatusAnswer, settle } from "./problem/settle.js";
export { type AgentPayload, toAgentPayload } from "./problem/toAgentPayload.js";
export type { ReadContext } from "./read/context.js";
