import type { QueryClient } from "@tanstack/react-query";

/** Renews the person's credentials. A rejection leaves the 401 for the person. */
export type RefreshAuth = () => unknown;

interface Renewal {
  result: Promise<unknown>;
  endedAt: number;
}

// Keyed by client, because each component's inline `refreshAuth` is a different function.
const renewals = new WeakMap<QueryClient, Renewal>();

/** One renewal serves every request that was sent before it ended. */
export function shareRefresh(
  client: QueryClient,
  refreshAuth: RefreshAuth,
  sentAt: number,
): Promise<unknown> {
  const last = renewals.get(client);
  if (last && sentAt < last.endedAt) return last.result;
  const renewal: Renewal = {
    endedAt: Number.POSITIVE_INFINITY,
    result: Promise.resolve()
      .then(refreshAuth)
      .finally(() => {
        renewal.endedAt = Date.now();
      }),
  };
  renewals.set(client, renewal);
  return renewal.result;
}
