import {
  asList,
  asRecord,
  asStatus,
  asText,
  dig,
  type Fields,
  isError,
  isObject,
  isRecord,
} from "../values.js";
import { findEarlierRequest, findRedirect } from "./earlierRequests.js";
import type { Reply } from "./readReply.js";

/** By shape, since a Response may come from another realm or a polyfill. */
export const isFetchResponse = (value: unknown): value is Response =>
  isObject(value) && typeof value.clone === "function" && "bodyUsed" in value;

/** The fetch Response that a value is or holds. Supabase's functions keep it in `context`. */
export function findResponse(value: unknown): Response | undefined {
  if (!isRecord(value)) return;
  return [value, value.response, value.context, asRecord(value.error).context].find(isFetchResponse);
}

/** A response of fetch, axios, got, Octokit and the like. */
const isResponseLike = (value: Fields): boolean =>
  isObject(value.headers) &&
  typeof (value.status ?? value.statusCode) === "number" &&
  ("data" in value || "body" in value) &&
  !(isError(value) || "id" in value);

/** Whether a client resolved to an HTTP reply: a response, or openapi-fetch's `{ data, error, response }`. */
export function isReply(result: unknown): result is Fields {
  if (!isRecord(result)) return false;
  const response = findResponse(result);
  if (!response || isError(result)) return isResponseLike(result);
  return isFetchResponse(result) || !response.ok || ("data" in result && !result.error);
}

/** Whether a failure is, or holds, the HTTP reply that caused it. */
export function holdsReply(failure: Fields): boolean {
  const { status, statusCode, headers } = asRecord(failure.response);
  // A stream event has a `type`, and its `response` is no HTTP reply.
  const hasResponse = asStatus(status ?? statusCode) && (headers || !failure.type);
  if (hasResponse || failure.responseHeaders || failure.responseBody) return true;
  return !!findResponse(failure) || isResponseLike(failure);
}

/** The body, from wherever a client leaves one that it has read. */
function findBody(source: Fields, response: Fields): unknown {
  const { data, errors, extensions } = response;
  // graphql-request spreads it over the response.
  if (Array.isArray(errors)) return { data, errors, extensions };
  // urql.
  if (asList(source.graphQLErrors).length > 0) return { errors: source.graphQLErrors };
  return (
    // The AI SDK and Apollo.
    source.responseBody ??
    source.bodyText ??
    // axios, gaxios and Octokit; ofetch.
    data ??
    response._data ??
    // got. The `body` of a fetch Response is a stream.
    (isFetchResponse(response) ? undefined : response.body) ??
    // ky; openapi-fetch; Apollo 3.
    source.data ??
    (isError(source.error) ? undefined : source.error) ??
    source.result
  );
}

/** The method that the caller used, where the client recorded it. */
export function findMethod(source: Fields): string | undefined {
  // got overwrites it when it follows a redirect.
  if (dig(source, "request.redirectUrls.length")) return;
  const { config, request, options } = source;
  return asText(asRecord(config).method ?? asRecord(request).method ?? asRecord(options).method);
}

/** The HTTP reply in a client's response or error, wherever that client keeps its parts. */
export function findReply(source: Fields): Reply {
  const response = asRecord(findResponse(source) ?? (isRecord(source.response) ? source.response : source));
  return {
    status: asStatus(response.status ?? response.statusCode),
    headers: response.headers ?? source.responseHeaders,
    body: findBody(source, response),
    method: findMethod(source),
    url: asText(response.url),
    redirectedTo: findRedirect(source, response),
    earlierRequest: findEarlierRequest(source),
  };
}
