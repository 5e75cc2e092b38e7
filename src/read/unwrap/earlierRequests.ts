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
import { failedElsewhere } from "./failedElsewhere.js";
import { passedThrough } from "./passedThrough.js";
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

/** A frame of ky, by its path or its method's name, or of a package such as p-retry. */
const RETRYING_FRAME = /[\\/]ky[\\/]distribution[\\/]| #retry |node_modules[\\/](?:\w+-retry|retry)[\\/]/;

/** The SDKs of OpenAI, Anthropic and Stripe, and those that were generated like them. */
export const isVendorError = (error: Fields): boolean =>
  isError(error) &&
  (("status" in error && "headers" in error && "error" in error) || matches(/^Stripe/, error.type));

/** Whether a client that leaves no count may have retried. */
function mayHaveRetried(error: Fields): unknown {
  const { code, options, request, isKyError } = error;
  // Stripe retries a reset connection even when it is told not to.
  if (isVendorError(error) || matches(/^slack_webapi_(?!request)/, code)) return true;
  // ky shows its settings only when there was an answer, and ky 1 otherwise rethrows the error of fetch.
  if (!isRecord(options)) return isKyError || passedThrough(error, RETRYING_FRAME);
  // ofetch counts its `retry` down, so 0 may be what is left.
  if (typeof options.retry === "number") return true;
  const { limit, methods } = asRecord(options.retry);
  return limit && asList(methods).includes(asText(asRecord(request).method)?.toLowerCase());
}

/** Whether the client, or one that it wraps, made another request before the one that failed. */
export function findEarlierRequest(source: Fields, depth = 0): Finding["earlierRequest"] {
  if (COUNTERS.some(([path, first]) => Number(dig(source, path)) > first)) return "sent";
  // tRPC keeps its Response out of the way, in `meta`.
  if (failedElsewhere(source) || dig(source, "meta.response.redirected")) return "sent";
  if (mayHaveRetried(source)) return "possible";
  const cause = findCause(source);
  if (isError(cause) && depth < MAX_DEPTH) return findEarlierRequest(cause, depth + 1);
}

const toPath = (url: string): string | undefined =>
  attempt(() => new URL(url, "http://host").pathname.replace(/\/$/, ""));

/** The URL that was reached, if it is not the one that was asked for, which may lack its base. */
function ifElsewhere(asked: unknown, reached: unknown): string | undefined {
  if (typeof asked !== "string" || typeof reached !== "string" || !reached) return;
  return toPath(reached)?.endsWith(toPath(asked) ?? "") ? undefined : reached;
}

/** The URL that the reply came from, if a redirect led there. */
export function findRedirect(source: Fields, { redirected, redirectUrls, url }: Fields): string | undefined {
  return (
    // fetch, and the clients that hand its Response on; got.
    asText((redirected || asList(redirectUrls).length > 0) && url) ??
    // axios in Node.
    asText(dig(source, "request._redirectable._redirectCount") && dig(source, "request.res.responseUrl")) ??
    // axios in a browser.
    ifElsewhere(dig(source, "config.url"), dig(source, "request.responseURL")) ??
    // Octokit.
    ifElsewhere(dig(source, "request.url"), url)
  );
}
