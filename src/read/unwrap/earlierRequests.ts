import type { Finding } from "../finding.js";
import { MAX_DEPTH } from "../limits.js";
import {
  asList,
  asRecord,
  asText,
  attempt,
  dig,
  type Fields,
  isError,
  isRecord,
  matches,
} from "../values.js";
import { findCause } from "./readConnection.js";

/** Where clients count their requests, and what the count is after the first. */
const COUNTERS: [path: string, first: number][] = [
  // The AWS SDK.
  ["$metadata.attempts", 1],
  // Slack, when nothing answered.
  ["attemptNumber", 1],
  // got.
  ["request.retryCount", 0],
  ["request.redirectUrls.length", 0],
  // Octokit.
  ["request.request.retryCount", 0],
  // gaxios.
  ["config.retryConfig.currentRetryAttempt", 0],
  // axios: its retry plug-in, and a redirect to a host that did not answer.
  ["config.axios-retry.retryCount", 0],
  ["request._redirectCount", 0],
];

/** The SDKs of OpenAI, Anthropic and Stripe, and those that were generated like them. */
export const isVendorError = (error: Fields): boolean =>
  isError(error) &&
  (("status" in error && "headers" in error && "error" in error) || matches(/^Stripe/, error.type));

/** Clients that may have retried, and leave no count. */
const SILENT_RETRIERS: ((error: Fields) => unknown)[] = [
  // Stripe retries a reset connection even when it is told not to.
  isVendorError,
  ({ code }) => matches(/^slack_webapi_(?!request)/, code),
  // ky shows its settings only when there was an answer.
  ({ options, request, isKyError }) => {
    if (!isRecord(options)) return isKyError;
    const { limit, methods } = asRecord(options.retry);
    return limit && asList(methods).includes(asText(asRecord(request).method)?.toLowerCase());
  },
  // ofetch counts its `retry` down, so 0 may be what is left.
  ({ options }) => typeof asRecord(options).retry === "number",
];

/** Whether the client, or one that it wraps, made another request before the one that failed. */
export function findEarlierRequests(source: Fields, depth = 0): Pick<Finding, "earlierRequest"> | undefined {
  if (COUNTERS.some(([path, first]) => Number(dig(source, path)) > first)) return { earlierRequest: "sent" };
  if (SILENT_RETRIERS.some((mayRetry) => mayRetry(source))) return { earlierRequest: "possible" };
  const cause = findCause(source);
  return isError(cause) && depth < MAX_DEPTH ? findEarlierRequests(cause, depth + 1) : undefined;
}

const toPath = (url: string): string | undefined =>
  attempt(() => new URL(url, "http://host").pathname.replace(/\/$/, ""));

/** The URL that was reached, if it is not the one that was asked for, which may lack its base. */
function ifElsewhere(asked: unknown, reached: unknown): unknown {
  if (typeof asked !== "string" || typeof reached !== "string" || !reached) return;
  return !toPath(reached)?.endsWith(toPath(asked) ?? "") && reached;
}

/** How each client shows the URL that a redirect led to. */
const REDIRECTS: ((source: Fields, response: Fields) => unknown)[] = [
  // fetch, and the clients that hand its Response on; got.
  (_source, { redirected, redirectUrls, url }) => (redirected || asList(redirectUrls).length > 0) && url,
  // axios in Node.
  (source) => dig(source, "request._redirectable._redirectCount") && dig(source, "request.res.responseUrl"),
  // axios in a browser.
  (source) => ifElsewhere(dig(source, "config.url"), dig(source, "request.responseURL")),
  // Octokit.
  (source, { url }) => ifElsewhere(dig(source, "request.url"), url),
];

/** The URL that the reply came from, if a redirect led there. */
export const findRedirect = (source: Fields, response: Fields): string | undefined =>
  asText(REDIRECTS.map((find) => find(source, response)).find(asText));
