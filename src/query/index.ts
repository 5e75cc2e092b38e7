export type { StatusQuery, StepContext, StepRunner } from "../recovery/options.js";
export type { ProblemMutationOptions } from "./mutationOptions.js";
export type { ProblemResult } from "./result.js";
export { retry, retryDelay } from "./retry.js";
export type { SavedMutation } from "./savedMutation.js";
export { type ProblemMutationResult, useProblemMutation } from "./useProblemMutation.js";
export {
  type ProblemQueryOptions,
  useProblemInfiniteQuery,
  useProblemQuery,
  useProblemSuspenseInfiniteQuery,
  useProblemSuspenseQuery,
} from "./useProblemQuery.js";
export { type UnfinishedWork, useUnfinishedWork } from "./useUnfinishedWork.js";
