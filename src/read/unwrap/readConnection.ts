import { INTERRUPTED, STOPPED } from "../../problem/kinds.js";
import { anyOf } from "../../problem/redactPatterns.js";
import type { Finding } from "../finding.js";
import { MAX_DEPTH } from "../limits.js";
import { asTyped } from "../typography.js";
import { asText, dig, type Fields, isError, isRecord } from "../values.js";
import { passedThrough } from "./passedThrough.js";

/** These are matched against an error's name, class, code and message, each on its own line. */
const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ConnectionRefused|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|\w*CERT_[A-Z_]+|UNABLE_TO_VERIFY_\w+)$/m;
const TIMED_OUT =
  /^(?:\w*Timeout\w*|E(?:SOCKET)?TIMEDOUT|\w+_TIMEOUT|timeout of \d+ms exceeded)$|^MCP error -32001: Timeout/m;
const ABORTED =
  /^(?:\w*AbortError|Cancell?edError|ERR_CANCELED|Request was aborted\.)$|^(?:MCP error -32001: )?AbortError:/m;
const LOST =
  /^(?:E(?:CONN|NET|HOST)[A-Z]+|EPIPE|UND_ERR_(?:SOCKET|CLOSED)|ERR_NETWORK|\w*(?:Connection|Network)Error|terminated)$/m;

/** The client turned down an answer. Its words sound like a refusal, but the server had done its work. */
const UNREADABLE = anyOf(
  [
    // Node's HTTP parser, and its unzipping.
    /^(?:HPE|Z)_[A-Z_]+$/,
    /^ERR_\w*TOO_MANY_REDIRECTS$/,
    // MCP.
    /^INVALID_RESULT$/,
    // Connect, and gRPC.
    /larger than configured readMaxBytes|Received message larger than max/,
  ],
  "m",
);

/** The error that this one wraps. Stripe keeps it in `detail`, and Supabase's functions in `context`. */
export function findCause({ cause, networkError, detail, context }: Fields): unknown {
  return cause ?? networkError ?? [detail, context].find(isError);
}

/** An error and those that it wraps, outermost first. */
export function listCauses(error: Fields): Fields[] {
  const chain = [error];
  for (let cause = findCause(error); isError(cause) && chain.length <= MAX_DEPTH; cause = findCause(cause)) {
    chain.push(cause);
  }
  return chain;
}

/** A copy of an error has only its name to go by. */
function listMarks(error: Fields, code?: string): string {
  const name = asText(error.name) ?? "";
  if (!isError(error)) return name;
  return asTyped([name, error.constructor.name, code, asText(error.message)?.slice(0, 100)].join("\n"));
}

/** Reads the caller's own connection fault, timeout or abort, through any wrappers. */
function readFault(error: unknown, depth: number): Finding | undefined {
  if (!isRecord(error) || depth > MAX_DEPTH) return;
  const code = isError(error) ? asText(error.code) : undefined;
  const marks = listMarks(error, code);
  const codes = code ? [code] : undefined;

  if (code && NEVER_CONNECTED.test(code)) {
    const retryable = /CERT|VERIFY/.test(code) ? false : undefined;
    return { kind: "network", outcome: "not_started", codes, retryable };
  }
  if (UNREADABLE.test(marks)) return { kind: "unexpected", outcome: "unknown", codes };
  // axios and gaxios report their signal's timeout as a cancellation.
  const inner =
    readFault(dig(error, "config.signal.reason"), depth + 1) ?? readFault(findCause(error), depth + 1);
  if (ABORTED.test(marks)) return inner?.kind === "timeout" ? inner : { kind: "network", code: STOPPED };
  // The AWS SDK calls a reset a TimeoutError.
  if (TIMED_OUT.test(marks) && code !== "ECONNRESET") return { kind: "timeout", codes };
  return inner ?? (LOST.test(marks) ? { kind: "network", codes } : undefined);
}

/** tRPC drops the reason of every abort, and Google's Gen AI SDK aborts alike for a Stop and for its timeout. */
const hidesWhoAborted = (error: Fields): boolean =>
  error.name === "TRPCClientError" || passedThrough(error, /@google[\\/_]genai/);

/** True of a Stop and of a timeout. Unlike a Stop, it is neither passed over nor kept from the log. */
const ABORTED_BY_EITHER: Finding = {
  kind: "unexpected",
  code: INTERRUPTED,
  recovery: "retry_later",
  duration: "temporary",
};

/** Reads a fault of the connection. Some clients time out by aborting, so only the `signal` proves a Stop. */
export function readConnection(error: Fields, signal?: AbortSignal): Finding | undefined {
  const fault = readFault(error, 0);
  if (fault?.code !== STOPPED) return fault;
  if (signal) return signal.aborted && signal.reason?.name !== "TimeoutError" ? fault : { kind: "timeout" };
  return listCauses(error).some(hidesWhoAborted) ? { ...ABORTED_BY_EITHER } : fault;
}
