"use client";

import {
  onlineManager,
  type Query,
  type QueryClient,
  type RefetchOptions,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
  useQueryClient,
} from "@tanstack/react-query";
import { useMemo } from "react";
import type { ProblemHandlers } from "../problem/handlers.js";
import { clientProblem, OFFLINE } from "../problem/kinds.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { Problem } from "../problem/problem.js";
import type { ReadContext } from "../read/context.js";
import { toProblem } from "../read/toProblem.js";
import { attemptsAllowed } from "../recovery/retryPolicy.js";
import { findQueryFailure, type QueryFailure, readingFailures, recordFailure } from "./queryFailures.js";
import { type ProblemOptions, type ProblemResult, useAgentPayload } from "./result.js";
import { TIMER_MARGIN_MS } from "./retry.js";

const offlineProblem = (context: ReadContext): Problem =>
  toProblem(clientProblem("network", OFFLINE), context);

type Trigger<Value> = Value | ((query: Query) => Value) | undefined;

/** Turns off one of React Query's own reasons to refetch while the last failure rules it out. */
function unless<Value>(
  ruledOut: (failure: QueryFailure) => unknown,
  trigger: Trigger<Value>,
  standard: Value,
) {
  return (query: Query): Value | false => {
    const failure = findQueryFailure(query);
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
  if (failure?.stopped && fetchStatus !== "fetching") return failure.error.problem;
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
  const retryAt = new Date(failure.nextAt).toISOString();
  return { ...failure.error.problem, attempts, retryAt, autoRetry: { state: "waiting", maxAttempts } };
}

/** In an infinite query, only the page that failed is fetched again. */
function findFailedFetch(result: UseInfiniteQueryResult): (options: RefetchOptions) => Promise<unknown> {
  if (result.isFetchNextPageError) return result.fetchNextPage;
  return result.isFetchPreviousPageError ? result.fetchPreviousPage : result.refetch;
}

/** Any of React Query's query hooks, with every failure read into a Problem and the kit's retry policy. */
export function useWithProblems<Options extends object, Result>(
  useBase: (options: Options, client: QueryClient) => Result,
  options: Options & ProblemOptions,
  queryClient: QueryClient | undefined,
): Result & ProblemResult {
  const { operation, tool, rules, refreshAuth, ...own } = options as object as UseQueryOptions &
    ProblemOptions;
  const client = useQueryClient(queryClient);
  const defaulted = client.defaultQueryOptions(own);
  const { queryFn, queryHash, retry = true, retryDelay } = defaulted;
  const getQuery = () => client.getQueryCache().get(queryHash);
  const context: ReadContext = { effect: "read", operation, tool, rules };
  const maxAttempts = attemptsAllowed({ retry });

  function nextAttemptAt(error: Error): number | undefined {
    const failure = findQueryFailure(getQuery());
    return failure?.error === error ? failure.nextAt : undefined;
  }

  const guarded: UseQueryOptions = {
    ...own,
    ...(typeof queryFn === "function" && {
      queryFn: readingFailures(queryFn, { client, getQuery, context, retry, retryDelay, refreshAuth }),
    }),
    retry: (_, error) => nextAttemptAt(error) !== undefined,
    retryDelay: (_, error) => Math.max(0, (nextAttemptAt(error) ?? 0) - Date.now()) + TIMER_MARGIN_MS,
    refetchOnWindowFocus: unless(isFinal, defaulted.refetchOnWindowFocus, true),
    refetchOnReconnect: unless(isFinal, defaulted.refetchOnReconnect, true),
    refetchInterval: unless(wasStopped, defaulted.refetchInterval, false),
    notifyOnChangeProps: "all",
  };
  const result = useBase(guarded as Options, client) as Result & UseInfiniteQueryResult;

  const { error, failureCount, fetchStatus } = result;
  const failure = findQueryFailure(getQuery());
  // biome-ignore lint/correctness/useExhaustiveDependencies: the context only names a failure as it is read
  const problem = useMemo(
    () => problemFor({ failure, error, failureCount, fetchStatus }, maxAttempts, context),
    [failure, error, failureCount, fetchStatus, maxAttempts],
  );

  const handlers: ProblemHandlers = {
    async retry() {
      await findFailedFetch(result)({ cancelRefetch: false });
    },
    async stop() {
      const query = getQuery();
      if (!query || query.state.fetchStatus === "idle") return;
      const error = findQueryFailure(query)?.error ?? new ProblemError(offlineProblem(context));
      recordFailure(query, { error, stopped: true });
      await query.cancel({ revert: true });
      query.setState({ status: "error", error, errorUpdatedAt: Date.now() });
    },
  };

  return { ...result, problem, agentPayload: useAgentPayload(problem), handlers };
}
