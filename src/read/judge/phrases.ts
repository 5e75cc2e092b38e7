import type { Finding } from "../finding.js";

/** Producers' fixed sentences that say more than their codes do. No other wording decides anything. */
const PHRASES: [RegExp, Finding][] = [
  // Browsers, Node and SDKs, also once only the message is left of the error.
  [
    /^(?:TypeError: )?(?:Failed to fetch(?: \(\S+\))?$|fetch failed$|Load failed$|NetworkError when|Network (?:request failed|error)$|Connection (?:error\.|closed)$)/i,
    { kind: "network", detail: undefined },
  ],
  [/^Request timed out\.?$/, { kind: "timeout", detail: undefined }],
  // Model providers.
  [/credit balance is too low/, { kind: "out_of_credit" }],
  [/^Request too large|^prompt is too long|maximum context length/, { kind: "too_large" }],
  [/^(?:Invalid|Incorrect) (?:x-)?api[- ]key/i, { kind: "bad_credentials" }],
  [/free-models-per-day/, { dailyCap: true }],
  // GitHub.
  [/secondary rate limit|^API rate limit exceeded/, { kind: "rate_limited" }],
  // The AI SDK and MCP. A tool whose output was turned down has already run.
  [/^(?:\w+Error: )?Model tried to call unavailable tool|^Unknown tool\b/, { kind: "malformed_call" }],
  [
    /^Output validation error|^Structured content does not match|has an output schema but/,
    { kind: "unexpected", outcome: "unknown" },
  ],
  [/^(?:Resource \S+|Task) not found/, { likely: "not_found" }],
];

/** Reads one message. */
export function readPhrase(detail: string): Finding {
  const start = detail.slice(0, 300);
  const meaning = PHRASES.find(([pattern]) => pattern.test(start))?.[1];
  return { detail: detail || undefined, ...meaning };
}
