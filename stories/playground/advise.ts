import type { Problem } from "problem-ui/core";
import { findLeaks } from "./findLeaks.js";
import { isBrokenJson } from "./paste/json.js";
import type { Reply } from "./paste/reply.js";

/** Something that an API's error contract lacks, and how to supply it. Code sits between backticks. */
export interface Advice {
  lack: string;
  fix: string;
}

type Check = (problem: Problem, reply: Reply) => Advice | undefined;

const NAMED_LEAKS = 3;

const leakedInternals: Check = (_problem, { body = "" }) => {
  const leaks = findLeaks(body);
  if (leaks.length === 0) return;
  const places = leaks.slice(0, NAMED_LEAKS).map((place) => (place.startsWith("/") ? `\`${place}\`` : place));
  if (leaks.length > NAMED_LEAKS) places.push(`${leaks.length - NAMED_LEAKS} more`);
  return {
    lack: "Internals are leaked",
    fix: `There is a secret, stack trace, query, internal address or exception in ${new Intl.ListFormat("en").format(places)}. The card leaves it out, but every caller receives it. Log it on the server instead.`,
  };
};

const errorInsideSuccess: Check = ({ outcome }, { status }) => {
  if (!status || status >= 300 || status === 207) return;
  const better = outcome === "partial" ? "`207` when only part of the work was done" : "a 4xx or 5xx status";
  return {
    lack: `An error inside a ${status}`,
    fix: `Clients, caches and monitors count this as a success. Send ${better}.`,
  };
};

const brokenJson: Check = (_problem, { body }) => {
  if (!isBrokenJson(body)) return;
  return { lack: "The body is not valid JSON", fix: "Check that the paste is whole, and then the server." };
};

const noType: Check = ({ type, code }) => {
  if (type !== "about:blank") return;
  const reason = code
    ? `\`${code}\` helps only clients that know this API.`
    : "Clients can only match on the status or the wording.";
  return {
    lack: "No stable type",
    fix: `${reason} Send \`application/problem+json\` with a \`type\` URI that never changes.`,
  };
};

const noPointers: Check = ({ status, kind, errors }) => {
  const isAboutFields = kind === "invalid_input" && (status === 422 || errors);
  if (!isAboutFields || errors?.some(({ pointer }) => pointer)) return;
  return {
    lack: "No pointers to the fields",
    fix: "A model has to guess which value to change. List each in `errors`, with a `detail` and a `pointer` such as `/items/0/quantity`.",
  };
};

const noDelay: Check = ({ status, kind, duration, retryAt }) => {
  const asksToWait = status === 429 || status === 503 || kind === "rate_limited";
  // Waiting does not refill a spent quota, so that needs no delay.
  if (!asksToWait || retryAt || duration === "permanent") return;
  return {
    lack: "No delay",
    fix: "Clients have to guess how long to wait, and the card has no countdown. Send `Retry-After`.",
  };
};

const noOutcome: Check = ({ outcome }) => {
  if (outcome !== "unknown") return;
  return {
    lack: "No word on whether the write happened",
    fix: 'The card has to hold back “Try again”. If nothing was changed, say so with `"outcome": "not_started"`.',
  };
};

const noReference: Check = ({ reference }) => {
  if (reference) return;
  return {
    lack: "No reference",
    fix: "Support has nothing to look up. Send an `X-Request-Id` header or a `request_id` member.",
  };
};

/** The most harmful first. A reply is not said to lack what may be in a part that was not pasted. */
const CHECKS: { check: Check; needs?: (keyof Reply)[] }[] = [
  { check: leakedInternals },
  { check: errorInsideSuccess },
  { check: brokenJson },
  { check: noType, needs: ["body"] },
  { check: noPointers, needs: ["body"] },
  { check: noDelay, needs: ["headers"] },
  { check: noOutcome, needs: ["status", "body"] },
  { check: noReference, needs: ["headers", "body"] },
];

/** What a failed reply lacks, judged by what the readers could make of it. */
export const advise = (problem: Problem, reply: Reply): Advice[] =>
  CHECKS.filter(({ needs = [] }) => needs.every((part) => reply[part] !== undefined)).flatMap(
    ({ check }) => check(problem, reply) ?? [],
  );
