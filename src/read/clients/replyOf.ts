import type { Reply } from "../http/readReply.js";
import { type Fields, isObject, isRecord, recordOf, statusOf, textOf } from "../values.js";

/** By shape, since a Response may come from another realm or a polyfill. */
export const isFetchResponse = (value: unknown): value is Response =>
  isObject(value) && typeof value.clone === "function" && "bodyUsed" in value;

/** A response of fetch, axios, got, Octokit and the like. */
export const isResponseLike = (value: unknown): value is Fields =>
  isObject(value) &&
  isObject(value.headers) &&
  typeof (value.status ?? value.statusCode) === "number" &&
  ("data" in value || "body" in value) &&
  !(value instanceof Error || "id" in value);

/** Whether a client's error holds the HTTP reply that caused it. */
export function hasReply(error: Fields): boolean {
  const { status, statusCode, headers } = recordOf(error.response);
  // A stream event has a `type`, and its `response` is no HTTP reply.
  const hasResponse = statusOf(status ?? statusCode) && (headers || !error.type);
  return !!(hasResponse || error.responseHeaders || error.responseBody) || isResponseLike(error);
}

export function methodOf({ config, options, request }: Fields): string | undefined {
  return textOf(recordOf(config).method ?? recordOf(request).method ?? recordOf(options).method);
}

function bodyOf(source: Fields, response: Fields): unknown {
  // The body of a fetch Response is a stream, which only ky and ofetch have already read.
  if (isFetchResponse(response)) return source.data ?? response._data;
  // graphql-request spreads the body over the response.
  if (Array.isArray(response.errors))
    return { data: response.data, errors: response.errors, extensions: response.extensions };
  const body = source.responseBody ?? response.data ?? response.body;
  return ArrayBuffer.isView(body) || body instanceof ArrayBuffer
    ? new TextDecoder().decode(body as ArrayBuffer)
    : body;
}

/** The HTTP reply in a client's response or error, wherever that client keeps its parts. */
export function replyOf(source: Fields): Reply {
  const response = isRecord(source.response) ? source.response : source;
  return {
    status: statusOf(response.status ?? response.statusCode),
    headers: response.headers ?? source.responseHeaders,
    body: bodyOf(source, response),
    method: methodOf(source),
    url: textOf(response.url),
  };
}
