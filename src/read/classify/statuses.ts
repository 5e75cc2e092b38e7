import { KINDS } from "../../problem/kinds.js";
import type { Duration, ProblemKind } from "../../problem/problem.js";

const STATUSES: [ProblemKind, number[]][] = [
  ["invalid_input", [400, 411, 415, 416, 422]],
  ["unauthenticated", [401, 407, 419, 440, 511]],
  ["out_of_credit", [402]],
  ["forbidden", [403]],
  ["not_found", [404, 410]],
  ["unsupported", [405, 406, 426, 501, 505]],
  ["timeout", [408, 504, 522, 524]],
  ["conflict", [409, 412]],
  ["too_large", [413, 414, 431]],
  ["busy", [423, 425]],
  ["prerequisite", [424, 428]],
  ["rate_limited", [420, 429]],
  ["restricted", [451]],
  ["network", [499]],
];

export function kindForStatus(status: number): ProblemKind {
  const listed = STATUSES.find(([, statuses]) => statuses.includes(status));
  return listed?.[0] ?? (status >= 500 ? "unavailable" : "unexpected");
}

/** A 4xx turns a request away. 499 says only that the client left. */
export const isRefusal = (status: number): boolean => status >= 400 && status < 499;

/** Server faults that waiting does not mend: full storage, a loop, a bad certificate at the origin. */
const LASTING_FAULTS = [507, 508, 525, 526];

/** How long a fault lasts, where the source does not say. */
export function defaultDuration(kind: ProblemKind, status = 0): Duration {
  // Whatever an unfamiliar 4xx means, it is about the request.
  const lasts = LASTING_FAULTS.includes(status) || (kind === "unexpected" && isRefusal(status));
  return lasts ? "permanent" : KINDS[kind].duration;
}

/** Statuses that APIs also use for "not now". Some limiters put Retry-After on every reply, a 404 too. */
export const MAY_MEAN_WAIT = [400, 403, 409, 413];
