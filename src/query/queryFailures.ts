import type { Query, QueryClient, QueryFunctionContext } from "@tanstack/react-query";
import { timeToWait } from "../problem/outcome.js";
import { ProblemError } from "../problem/ProblemError.js";
import type { ReadContext } from "../read/context.js";
import { judge } from "../recovery/judge.js";
import { nextAttemptAt, type RetryPolicy, renewed } from "../recovery/retryPolicy.js";
import { type RefreshAuth, shareRefresh } from "./shareRefresh.js";

/** A query's last failure. React Query forgets its own as soon as the next fetch starts. */
export interface QueryFailure {
  error: ProblemError;
  /** When the next automatic attempt starts, if there is one. */
  nextAt?: number;
  stopped?: boolean;
  /** Newer data than this makes the failure history. */
  dataUpdatedAt: number;
}

/** A fetch that React Query cancelled is never recorded, so any other abort is a client's own timeout. */
const NEVER_STOPPED = new AbortController().signal;

const failures = new WeakMap<object, QueryFailure>();

export function findQueryFailure(query: Pick<Query, "state"> | undefined): QueryFailure | undefined {
  const failure = query && failures.get(query);
  return failure?.dataUpdatedAt === query?.state.dataUpdatedAt ? failure : undefined;
}

export function recordFailure(query: Query, failure: Omit<QueryFailure, "dataUpdatedAt">): void {
  failures.set(query, { ...failure, dataUpdatedAt: query.state.dataUpdatedAt });
}

interface Policy extends RetryPolicy {
  client: QueryClient;
  getQuery: () => Query | undefined;
  context: ReadContext;
  refreshAuth: RefreshAuth | undefined;
}

/** Makes a query function throw a `ProblemError` for every failure, and keeps it from sending too early. */
export function readingFailures<Context extends Pick<QueryFunctionContext, "signal">, Data>(
  queryFn: (context: Context) => Data | PromiseLike<Data>,
  { client, getQuery, context, refreshAuth, ...policy }: Policy,
): (context: Context) => Promise<Data> {
  return async (queryContext) => {
    const query = getQuery();
    const last = findQueryFailure(query);
    if (last && timeToWait(last.error.problem, Date.now()) > 0) throw last.error;

    const sentAt = Date.now();
    const call = () => judge(() => queryFn(queryContext), { ...context, signal: NEVER_STOPPED });
    let verdict = await call();
    const renew = refreshAuth && (() => shareRefresh(client, refreshAuth, sentAt));
    if (
      "problem" in verdict &&
      (await renewed(verdict.problem, renew, sentAt)) &&
      !queryContext.signal.aborted
    ) {
      verdict = await call();
    }
    if ("value" in verdict) {
      if (query) failures.delete(query);
      return verdict.value;
    }

    const attempts = (query?.state.fetchFailureCount ?? 0) + 1;
    const problem = attempts > 1 ? { ...verdict.problem, attempts } : verdict.problem;
    const error = new ProblemError(problem, { cause: verdict.error });
    const nextAt = nextAttemptAt(verdict, attempts, policy, Date.now());
    // A fetch that React Query cancelled has not failed.
    if (query && !queryContext.signal.aborted) recordFailure(query, { error, nextAt });
    throw error;
  };
}
