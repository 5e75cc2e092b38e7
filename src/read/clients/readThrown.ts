import { isProblem } from "../../problem/isProblem.js";
import { readBody } from "../bodies/readBody.js";
import { reportsFailure } from "../bodies/reportsFailure.js";
import { descend, type Finding, merge, type Scope, withoutText } from "../finding.js";
import { readHeaders } from "../http/readHeaders.js";
import { readReply } from "../http/readReply.js";
import { isKnownCode } from "../judge/codes.js";
import { combine } from "../judge/combine.js";
import { weigh } from "../judge/weigh.js";
import { MAX_ITEMS } from "../limits.js";
import { type Fields, isError, isRecord, listOf, matches, recordOf } from "../values.js";
import { causeOf, readConnection } from "./readConnection.js";
import { hasReply, methodOf, replyOf } from "./replyOf.js";

const PROGRAMMING_ERROR =
  /^(?:Type|Reference|Range|Syntax|Eval|URI|Assertion)Error$|^(?:Prisma|Sequelize|Mongo[A-Z])/;

/** A bug, or a fault of the operating system or a database driver. Its words are not for the caller. */
const isInternal = (error: Fields): boolean =>
  matches(PROGRAMMING_ERROR, error.name) || "errno" in error || "sqlState" in error || "severity" in error;

const isRecognised = (finding: Finding): boolean =>
  !!(
    finding.status ||
    finding.kind ||
    finding.likely ||
    finding.form ||
    finding.codes?.some(isKnownCode) ||
    finding.errors?.some((error) => error.pointer)
  );

/** An error's own members read like a body. The ones named here are not enumerable. */
function readErrorMembers(error: Error & Fields, scope: Scope): Finding {
  const { name, message, status, statusCode, code, issues, $metadata, meta } = error;
  const body = {
    ...error,
    message,
    status,
    statusCode,
    code,
    issues,
    metadata: $metadata ?? error.metadata,
    meta: undefined,
  };
  // The AWS SDK puts the service's code in `name`.
  const finding = merge($metadata ? { codes: [name] } : undefined, readBody(body, scope));
  const headers = error.headers ?? recordOf(error.$response ?? recordOf(meta).response).headers;
  return merge(finding, readHeaders(headers, finding.status, scope.now));
}

function readException(error: Error & Fields, scope: Scope): Finding {
  // An AggregateError, or the AI SDK's RetryError, whose last attempt says most.
  const errors = listOf(error.errors).slice(-MAX_ITEMS);
  if (errors.length > 0 && (error.lastError || error.name === "AggregateError")) {
    const causes = errors.map((cause) => weigh(readThrown(cause, scope), scope));
    if (!error.lastError) return combine(causes);
    return { ...causes.at(-1), outcome: combine(causes).outcome, attempts: errors.length };
  }

  const own = readErrorMembers(error, scope);
  // Octokit invents a 500 when nothing answered, so only a 4xx proves that something did.
  const connection =
    own.form || (own.status ?? 500) < 500 || error.headers ? undefined : readConnection(error);
  if (connection) return connection;
  if (isInternal(error)) return own.kind === "network" ? { kind: "network" } : {};
  if (isRecognised(own)) return own;
  const cause = causeOf(error);
  const inner = isRecord(cause) ? readThrown(cause, scope) : {};
  const outer = scope.context.strict ? { ...withoutText(own), errors: undefined } : own;
  return isRecognised(inner) ? merge(inner, outer) : merge(outer, { truncated: inner.truncated });
}

function readValue(failure: unknown, scope: Scope): Finding {
  if (isError(failure)) return Object.assign(readException(failure, scope), { method: methodOf(failure) });
  // An abort or a timeout keeps its name when it is copied or sent as JSON.
  const connection =
    isRecord(failure) && failure.name && !failure.status ? readConnection(failure) : undefined;
  const finding = connection ?? readBody(failure, scope);
  if (!scope.context.strict || isRecognised(finding)) return finding;
  // A driver may throw a plain object. A result that reports a failure was written for its caller.
  return typeof failure === "string" || !reportsFailure(failure, scope.context) ? {} : finding;
}

/** Reads anything that was thrown or returned as a failure. */
export function readThrown(failure: unknown, outer: Scope): Finding {
  const scope = descend(outer);
  if (!scope) return { truncated: true };
  if (isRecord(failure) && isProblem(failure.problem)) return readBody(failure.problem, scope);
  if (isRecord(failure) && hasReply(failure)) return readReply(replyOf(failure), scope);
  return Object.assign(readValue(failure, scope), { body: failure });
}
