export type { StatusQuery } from "../recovery/options.js";
export type { StepContext, StepRunner } from "../recovery/steps.js";
export type { ProblemResult } from "./result.js";
export { retry, retryDelay } from "./retry.js";
export type { SavedMutation } from "./savedMutation.js";
export {
  type ProblemMutationOptions,
  type ProblemMutationResult,
  useProblemMutation,
} from "./useProblemMutation.js";
export { type ProblemQueryOptions, useProblemQuery } from "./useProblemQuery.js";
