import { STOPPED } from "../../problem/kinds.js";
import type { Finding } from "../finding.js";
import { MAX_DEPTH } from "../limits.js";
import { type Fields, isError, isRecord, recordOf, textOf } from "../values.js";

/** These are matched against an error's name, class, code and message, each on its own line. */
const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ConnectionRefused|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|\w*CERT_[A-Z_]+|UNABLE_TO_VERIFY_\w+)$/m;
const TIMED_OUT =
  /^(?:\w*Timeout\w*|ETIMEDOUT|ESOCKETTIMEDOUT|\w+_TIMEOUT|timeout of \d+ms exceeded)$|^MCP error -32001: Timeout/m;
const ABORTED =
  /^(?:\w*AbortError|Cancell?edError|ERR_CANCELED|Request was aborted\.)$|^(?:MCP error -32001: )?AbortError:/m;
const LOST =
  /^(?:E(?:CONN|NET|HOST)[A-Z]+|EPIPE|UND_ERR_(?:SOCKET|CLOSED)|ERR_NETWORK|\w*(?:Connection|Network)Error|terminated)$/m;

/** The error that this one wraps. Stripe keeps it in `detail`. */
export function causeOf({ cause, detail, networkError }: Fields): unknown {
  return cause ?? networkError ?? (isError(detail) ? detail : undefined);
}

/** Reads the caller's own connection fault, timeout or abort, through any wrappers. */
export function readConnection(error: unknown, depth = 0): Finding | undefined {
  if (!isRecord(error) || depth > MAX_DEPTH) return;
  const thrown = isError(error);
  const code = thrown ? textOf(error.code) : undefined;
  const marks = [
    textOf(error.name),
    ...(thrown ? [error.constructor.name, code, textOf(error.message)?.slice(0, 80)] : []),
  ].join("\n");
  const codes = code ? [code] : undefined;

  if (code && NEVER_CONNECTED.test(code)) {
    return {
      kind: "network",
      outcome: "not_started",
      codes,
      retryable: /CERT|VERIFY/.test(code) ? false : undefined,
    };
  }
  // axios reports its signal's timeout as a cancellation.
  const inner = readConnection(causeOf(error) ?? recordOf(recordOf(error.config).signal).reason, depth + 1);
  if (ABORTED.test(marks)) return inner?.kind === "timeout" ? inner : { kind: "network", code: STOPPED };
  if (TIMED_OUT.test(marks)) return { kind: "timeout", codes };
  return inner ?? (LOST.test(marks) ? { kind: "network", codes } : undefined);
}
