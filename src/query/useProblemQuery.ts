"use client";

import {
  type DefinedInitialDataOptions,
  type DefinedUseQueryResult,
  onlineManager,
  type Query,
  type QueryClient,
  type QueryKey,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useMemo } from "react";
import type { ProblemHandlers } from "../problem/handlers.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { toProblem } from "../read/toProblem.js";
import { offlineProblem } from "../recovery/clientProblems.js";
import { attemptsAllowed, whileRetrying } from "../recovery/retryPolicy.js";
import { failureOf, type QueryFailure, readingFailures, recordFailure } from "./queryFailures.js";
import { type ProblemOptions, type ProblemResult, useAgentPayload } from "./result.js";
import { TIMER_MARGIN_MS } from "./retry.js";

type WithPolicy<Options> = Omit<Options, "retry" | "retryDelay"> &
  ProblemOptions & {
    /** `false` or a number lowers the limit of three attempts. */
    retry?: boolean | number;
  };

export type ProblemQueryOptions<
  QueryData = unknown,
  Data = QueryData,
  Key extends QueryKey = QueryKey,
> = WithPolicy<UseQueryOptions<QueryData, Error, Data, Key>>;

type Trigger<Value> = Value | ((query: Query) => Value) | undefined;

/** Turns off one of React Query's own reasons to refetch while the last failure rules it out. */
function unless<Value>(
  ruledOut: (failure: QueryFailure) => unknown,
  trigger: Trigger<Value>,
  standard: Value,
) {
  return (query: Query): Value | false => {
    const failure = failureOf(query);
    if (failure && ruledOut(failure)) return false;
    return (
      (typeof trigger === "function" ? (trigger as (query: Query) => Value)(query) : trigger) ?? standard
    );
  };
}

const wasStopped = ({ stopped }: QueryFailure) => stopped;
const isFinal = ({ stopped, error }: QueryFailure) => stopped || error.problem.duration === "permanent";

interface Progress {
  failure: QueryFailure | undefined;
  error: Error | null;
  failureCount: number;
  fetchStatus: UseQueryResult["fetchStatus"];
}

function problemFor(progress: Progress, maxAttempts: number, context: ReadContext): Problem | undefined {
  const { failure, error, failureCount: attempts, fetchStatus } = progress;
  if (fetchStatus === "paused") {
    const state = onlineManager.isOnline() ? "paused" : "offline";
    const problem = attempts > 0 && failure ? failure.error.problem : offlineProblem(context);
    return { ...problem, attempts, autoRetry: { state, maxAttempts } };
  }
  if (fetchStatus === "idle") {
    if (!error) return;
    // `select`, and React Query itself, throw past our query function.
    return error instanceof ProblemError ? error.problem : toProblem(error, context);
  }
  if (!failure?.nextAt || attempts === 0) return failure?.error.problem;
  return whileRetrying({ ...failure.error.problem, attempts }, failure.nextAt, {
    state: "waiting",
    maxAttempts,
  });
}

/** `useQuery` that reads every failure into a Problem, and retries only what is temporary. */
export function useProblemQuery<QueryData, Data = QueryData, Key extends QueryKey = QueryKey>(
  options: WithPolicy<DefinedInitialDataOptions<QueryData, Error, Data, Key>>,
  queryClient?: QueryClient,
): DefinedUseQueryResult<NoInfer<Data>> & ProblemResult;
export function useProblemQuery<QueryData, Data = QueryData, Key extends QueryKey = QueryKey>(
  options: ProblemQueryOptions<QueryData, Data, Key>,
  queryClient?: QueryClient,
): UseQueryResult<NoInfer<Data>> & ProblemResult;
export function useProblemQuery(
  options: ProblemQueryOptions,
  queryClient?: QueryClient,
): UseQueryResult & ProblemResult {
  const { operation, tool, rules, refreshAuth, retry = true, ...own } = options;
  const client = useQueryClient(queryClient);
  const defaulted = client.defaultQueryOptions(own);
  const { queryFn, queryHash } = defaulted;
  const getQuery = () => client.getQueryCache().get(queryHash);
  const context: ReadContext = { effect: "read", operation, tool, rules };
  const maxAttempts = attemptsAllowed(retry);

  function nextAttemptAt(error: Error): number | undefined {
    const failure = failureOf(getQuery());
    return failure?.error === error ? failure.nextAt : undefined;
  }

  const result = useQuery(
    {
      ...own,
      ...(typeof queryFn === "function" && {
        queryFn: readingFailures(queryFn, { client, getQuery, context, maxAttempts, refreshAuth }),
      }),
      retry: (_, error) => nextAttemptAt(error) !== undefined,
      retryDelay: (_, error) => Math.max(0, (nextAttemptAt(error) ?? 0) - Date.now()) + TIMER_MARGIN_MS,
      refetchOnWindowFocus: unless(isFinal, defaulted.refetchOnWindowFocus, true),
      refetchOnReconnect: unless(isFinal, defaulted.refetchOnReconnect, true),
      refetchInterval: unless(wasStopped, defaulted.refetchInterval, false),
      notifyOnChangeProps: "all",
    },
    client,
  );

  const { error, failureCount, fetchStatus, refetch } = result;
  const failure = failureOf(getQuery());
  // biome-ignore lint/correctness/useExhaustiveDependencies: the context only names a failure as it is read
  const problem = useMemo(
    () => problemFor({ failure, error, failureCount, fetchStatus }, maxAttempts, context),
    [failure, error, failureCount, fetchStatus, maxAttempts],
  );

  const handlers: ProblemHandlers = {
    retry: () => refetch({ cancelRefetch: false }),
    async stop() {
      const query = getQuery();
      if (!query || query.state.fetchStatus === "idle") return;
      const error = failureOf(query)?.error ?? new ProblemError(offlineProblem(context));
      recordFailure(query, { error, stopped: true });
      await query.cancel({ revert: true });
      query.setState({ status: "error", error, errorUpdatedAt: Date.now() });
    },
  };

  return { ...result, problem, agentPayload: useAgentPayload(problem), handlers };
}
