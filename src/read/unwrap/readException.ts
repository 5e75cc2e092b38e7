import { regex } from "../../problem/redactPatterns.js";
import { isDatabaseCode } from "../classify/codes.js";
import { combine } from "../classify/combine.js";
import { weigh } from "../classify/weigh.js";
import { INTERNAL_JS_CLASS } from "../clean/isDump.js";
import { type Finding, merge } from "../finding.js";
import { MAX_ITEMS } from "../limits.js";
import type { Scope } from "../scope.js";
import { asList, dig, type Fields, isRecord, matches } from "../values.js";
import { isVendorError } from "./earlierRequests.js";
import { findCause, readConnection } from "./readConnection.js";
import { readHeaders } from "./readHeaders.js";
import { hasOnlyOwnWords, isRecognised, readVetted, withholdUnvetted } from "./strict.js";

const INTERNAL_NAME = regex("")`^${INTERNAL_JS_CLASS}`;

/** A bug, or a fault of the operating system or a database driver. Its words are not for the caller. */
const isInternal = (error: Fields): boolean =>
  matches(INTERNAL_NAME, error.name) || "errno" in error || "sqlState" in error || "severity" in error;

/** The error of a schema library: Zod and Valibot; Yup and Joi; Ajv. */
const isValidatorError = (error: Fields): boolean =>
  "issues" in error || matches(/ValidationError$/, error.name) || error.validation === true;

/** An error's own members read like a body. The ones named here are not enumerable. */
function readErrorMembers(error: Error & Fields, scope: Scope): Finding {
  const { name, message, status, statusCode, code, issues, $metadata, metadata = $metadata } = error;
  const hidden = { message, status, statusCode, code, issues, metadata };
  // The AWS SDK puts the service's code in `name`. A cause is read on its own, and `meta` holds a request.
  const finding = merge(
    $metadata ? { codes: [name] } : undefined,
    scope.read({ ...error, ...hidden, cause: undefined, meta: undefined }),
  );
  const headers = error.headers ?? dig(error, "$response.headers") ?? dig(error, "meta.response.headers");
  return merge(
    // The key that a vendor's SDK sends is the operator's, so no sign-in will mend a 401.
    isVendorError(error) && finding.status === 401 ? { worded: "bad_credentials" } : undefined,
    isValidatorError(error) ? { fromValidator: true } : undefined,
    hasOnlyOwnWords(error, finding) ? { unvetted: true } : undefined,
    { ...finding, envelope: { error: error.error, message } },
    readHeaders(headers, finding.status, scope.now),
  );
}

/** Reads an AggregateError, or the AI SDK's RetryError, whose last attempt says most. */
function readSeveral(error: Error & Fields, scope: Scope): Finding | undefined {
  const errors = asList(error.errors).slice(-MAX_ITEMS);
  if (errors.length === 0 || !(error.lastError || error.name === "AggregateError")) return;
  const causes = errors.map((cause) => weigh(readVetted(cause, scope), scope));
  if (!error.lastError) return combine(causes);
  return { ...causes.at(-1), outcome: combine(causes).outcome, attempts: errors.length };
}

/** Reads an Error that holds no HTTP reply, by its own members or else by its cause. */
export function readException(error: Error & Fields, scope: Scope): Finding {
  const several = readSeveral(error, scope);
  if (several) return several;

  const own = readErrorMembers(error, scope);
  // Octokit invents a 500 when nothing answered, so only a 4xx proves that something did.
  const wasAnswered = own.form || (own.status ?? 500) < 500 || error.headers;
  const connection = !wasAnswered && readConnection(error, scope.context.signal);
  if (connection) return connection;
  if (isInternal(error)) {
    return own.kind === "network" ? { kind: "network" } : { codes: own.codes?.filter(isDatabaseCode) };
  }

  const outer = withholdUnvetted(own, error, scope);
  const cause = findCause(error);
  if (isRecognised(own) || !isRecord(cause)) return outer;
  const inner = readVetted(cause, scope);
  return isRecognised(inner) ? merge(inner, outer) : merge(outer, { truncated: inner.truncated });
}
