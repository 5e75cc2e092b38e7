import type { Finding } from "../finding.js";
import { longest, parseDelay, parseInstant } from "../parse/delays.js";
import { asFlag, asId, asText, type Fields, foldMembers, isObject } from "../values.js";

const REFERENCE = /(?:request|req|correlation|trace)id$/;

/** Headers under their folded names, from a Headers object or a plain one. */
export function foldHeaders(headers: unknown): Fields {
  const isIterable = isObject(headers) && Symbol.iterator in headers && !Array.isArray(headers);
  return foldMembers(isIterable ? Object.fromEntries(headers as Iterable<[string, string]>) : headers);
}

/** The time until every empty rate-limit bucket has refilled. Buckets with room left say nothing. */
function readReset(headers: Fields, status: number | undefined, now: number): number | undefined {
  const resets: unknown[] = [];
  for (const name in headers) {
    if (!name.includes("limit") || !name.includes("reset")) continue;
    const remaining = asId(headers[name.replace(/reset(?:after)?/, "remaining")]);
    if (remaining ? Number(remaining) <= 0 : status === 429) resets.push(headers[name]);
  }
  // The IETF draft: `"burst";r=0;t=4, "day";r=9;t=600`, and earlier `limit=9, remaining=0, reset=4`.
  for (const policy of asText(headers.ratelimit)?.split(/,(?!\s*\w+=)/) ?? []) {
    if (/\b(?:r|remaining)=0\b/.test(policy)) resets.push(/\b(?:t|reset)=(\d+)/.exec(policy)?.[1]);
  }
  return longest(resets.map((reset) => parseDelay(reset, now)));
}

function challengeParameter(headers: Fields, name: string): string | undefined {
  const parameters = asText(headers.wwwauthenticate)?.matchAll(
    /\b(\w+) ?= ?(?:"((?:[^"\\]|\\.)*)"|([^\s,]*))/g,
  );
  for (const [, key, quoted, bare] of parameters ?? []) {
    if (key === name) return quoted?.replace(/\\(.)/g, "$1") ?? bare;
  }
}

function readRetryAfter(headers: Fields, now: number): number | undefined {
  const exact = parseDelay(headers.retryafterms ?? headers.xmsretryafterms, now, 1);
  const names = Object.keys(headers).filter((name) => /^x?retryafter/.test(name));
  return exact ?? longest(names.map((name) => parseDelay(headers[name], now)));
}

/** Reads delays, retry flags, codes, missing scopes and the reference from a reply's headers. */
export function readHeaders(
  source: unknown,
  status: number | undefined,
  localNow: number,
): Finding | undefined {
  if (!source) return;
  const headers = foldHeaders(source);
  const referenceName = Object.keys(headers).find((name) => REFERENCE.test(name)) ?? "cfray";
  // A time that the server names is measured on the server's clock, in case ours is wrong.
  const now = parseInstant(headers.date) ?? localNow;
  const code =
    challengeParameter(headers, "error") ??
    asText(headers.xamznerrortype ?? headers.xmserrorcode)?.split(":")[0];
  const scopes = challengeParameter(headers, "scope") ?? asText(headers.xacceptedgithubpermissions);
  return {
    kind: headers.cfmitigated ? "restricted" : undefined,
    codes: code ? [code] : undefined,
    detail: challengeParameter(headers, "error_description"),
    scopes: status === 403 ? scopes?.split(/[\s,;]+/) : undefined,
    retryable: asFlag(headers.xshouldretry ?? headers.stripeshouldretry),
    delay: readRetryAfter(headers, now),
    reset: readReset(headers, status, now),
    reference: asId(headers.xrequestid ?? headers[referenceName]),
  };
}
