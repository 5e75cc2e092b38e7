"use client";

import {
  type DefinedInitialDataInfiniteOptions,
  type DefinedInitialDataOptions,
  type DefinedUseInfiniteQueryResult,
  type DefinedUseQueryResult,
  type InfiniteData,
  type QueryClient,
  type QueryKey,
  type UseInfiniteQueryOptions,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
  type UseSuspenseInfiniteQueryOptions,
  type UseSuspenseInfiniteQueryResult,
  type UseSuspenseQueryOptions,
  type UseSuspenseQueryResult,
  useInfiniteQuery,
  useQuery,
  useSuspenseInfiniteQuery,
  useSuspenseQuery,
} from "@tanstack/react-query";
import type { ProblemOptions, ProblemResult } from "./result.js";
import { useWithProblems } from "./useWithProblems.js";

export type ProblemQueryOptions<
  QueryData = unknown,
  Data = QueryData,
  Key extends QueryKey = QueryKey,
> = UseQueryOptions<QueryData, Error, Data, Key> & ProblemOptions;

/** `useQuery` that reads every failure into a Problem, and retries only what is temporary. */
export function useProblemQuery<QueryData, Data = QueryData, Key extends QueryKey = QueryKey>(
  options: DefinedInitialDataOptions<QueryData, Error, Data, Key> & ProblemOptions,
  queryClient?: QueryClient,
): DefinedUseQueryResult<NoInfer<Data>> & ProblemResult;
export function useProblemQuery<QueryData, Data = QueryData, Key extends QueryKey = QueryKey>(
  options: ProblemQueryOptions<QueryData, Data, Key>,
  queryClient?: QueryClient,
): UseQueryResult<NoInfer<Data>> & ProblemResult;
export function useProblemQuery(options: ProblemQueryOptions, queryClient?: QueryClient): ProblemResult {
  return useWithProblems(useQuery<unknown>, options, queryClient);
}

/** The same for `useInfiniteQuery`. "Try again" fetches the page that failed. */
export function useProblemInfiniteQuery<
  Page,
  Data = InfiniteData<Page>,
  Key extends QueryKey = QueryKey,
  Param = unknown,
>(
  options: DefinedInitialDataInfiniteOptions<Page, Error, Data, Key, Param> & ProblemOptions,
  queryClient?: QueryClient,
): DefinedUseInfiniteQueryResult<Data> & ProblemResult;
export function useProblemInfiniteQuery<
  Page,
  Data = InfiniteData<Page>,
  Key extends QueryKey = QueryKey,
  Param = unknown,
>(
  options: UseInfiniteQueryOptions<Page, Error, Data, Key, Param> & ProblemOptions,
  queryClient?: QueryClient,
): UseInfiniteQueryResult<Data> & ProblemResult;
export function useProblemInfiniteQuery(
  options: UseInfiniteQueryOptions,
  queryClient?: QueryClient,
): ProblemResult {
  return useWithProblems(useInfiniteQuery<unknown>, options, queryClient);
}

/** The same for `useSuspenseQuery`. With no data to show, it throws a `ProblemError` to the error boundary. */
export function useProblemSuspenseQuery<QueryData, Data = QueryData, Key extends QueryKey = QueryKey>(
  options: UseSuspenseQueryOptions<QueryData, Error, Data, Key> & ProblemOptions,
  queryClient?: QueryClient,
): UseSuspenseQueryResult<Data> & ProblemResult {
  return useWithProblems(useSuspenseQuery<QueryData, Error, Data, Key>, options, queryClient);
}

/** The same for `useSuspenseInfiniteQuery`. */
export function useProblemSuspenseInfiniteQuery<
  Page,
  Data = InfiniteData<Page>,
  Key extends QueryKey = QueryKey,
  Param = unknown,
>(
  options: UseSuspenseInfiniteQueryOptions<Page, Error, Data, Key, Param> & ProblemOptions,
  queryClient?: QueryClient,
): UseSuspenseInfiniteQueryResult<Data> & ProblemResult {
  type Result = UseSuspenseInfiniteQueryResult<Data>;
  const useBase = useSuspenseInfiniteQuery as (given: typeof options, client: QueryClient) => Result;
  return useWithProblems(useBase, options, queryClient);
}
