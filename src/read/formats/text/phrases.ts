import { anyOf } from "../../../problem/redactPatterns.js";
import type { Finding } from "../../finding.js";

/**
 * Producers' fixed sentences that say more than their codes do, and the statuses that they are limited to.
 * No other wording decides anything. Only a row with `kind` or `likely` shows that a call was turned away.
 */
const PHRASES: [RegExp, Finding, number[]?][] = [
  // Browsers, Node and SDKs, also once only the message is left of the error.
  [
    /^(?:TypeError: )?(?:Failed to fetch(?: \(\S+\))?$|fetch failed$|Load failed$|NetworkError when|Network (?:request failed|error)$|Connection (?:error\.|closed)$)/i,
    { kind: "network", detail: undefined },
  ],
  // The chat clients of TanStack AI and LangGraph.
  [
    /^(?:Stream response body read failed|Stream ended with unterminated|Durable run (?:ended without|exceeded its)|Exceeded maximum \w+ reconnection|No SSE bytes received|Thread event stream closed|Unable to connect to LangGraph)/,
    { kind: "network", detail: undefined },
  ],
  [/^Request timed out\.?$/, { kind: "timeout", detail: undefined }],
  // httpx, urllib, requests, aiohttp and boto. Their words name hosts and sockets.
  [
    /^(?:All connection attempts failed|Server disconnected|<urlopen error|\('Connection aborted|Cannot connect to (?:host|API)|Could not connect to the endpoint|\[Errno -?\d+\] (?:Connection|Name or|Temporary failure))/,
    { hinted: "network", detail: undefined },
  ],
  // Node's sockets.
  [
    /^(?:socket hang up$|(?:connect|read|write|getaddrinfo) E(?:CONN|HOST|NET|PIPE|NOTFOUND|AI_AGAIN|TIMEDOUT))/,
    { hinted: "network", detail: undefined },
  ],
  // boto, Go, and MCP's Python SDK.
  [
    /^(?:Read|Connect) timeout on endpoint|^(?:\w+ "\S+": )?context deadline exceeded|^Timed out while waiting for response/,
    { hinted: "timeout", detail: undefined },
  ],

  // Spent money: Anthropic; gateways and resellers; LiteLLM; xAI.
  [/credit balance is too low|reached your specified (?:\w+ )?API usage limits/, { kind: "out_of_credit" }],
  [
    anyOf(
      [
        /insufficient (?:account )?(?:balance|credits?|quota)|requires more credits|余额不足/,
        /budget has been exceeded|exceeded ?budget|over budget|(?:budget|key) limit exceeded/,
        /used all available credits|credits are depleted|monthly spending (?:limit|cap)/,
      ],
      "i",
    ),
    { worded: "out_of_credit" },
  ],
  // OpenAI and Gemini open with the same sentence, but only OpenAI's is about money.
  [/^You exceeded your current quota.*platform\.openai\.com/, { worded: "out_of_credit" }],
  [
    /^You exceeded your current quota.*(?:rate-limits|Quota exceeded for metric)/s,
    { hinted: "rate_limited" },
  ],
  [/^You exceeded your current quota/, { hinted: "out_of_credit" }],

  // Too much input: OpenAI and Anthropic; Gemini; Bedrock, Ollama and others.
  [/^Request too large|^prompt is too long|maximum context length/, { kind: "too_large" }],
  [
    anyOf(
      [
        /input token count.{0,20} exceeds|maximum prompt length|(?:input|prompt) (?:is )?too long/,
        /input tokens exceed|exceed(?:s|ed)? (?:\w+ ){0,3}context (?:window|length|limit|size)/,
      ],
      "i",
    ),
    { worded: "too_large" },
  ],

  // The operator's key. Under another status the key may be a value that the person typed.
  [/^(?:Invalid|Incorrect) (?:x-)?api[- ]key|^API key not valid\. Please/i, { kind: "bad_credentials" }],
  [
    /(?:invalid|incorrect|missing|wrong) (?:api|subscription)[- ]key|(?:api|application) key\b.{0,60}\b(?:invalid|not valid|expired)/i,
    { worded: "bad_credentials" },
    [401, 403],
  ],
  [/security token included in the request is invalid/, { worded: "bad_credentials" }],

  // Limits: OpenRouter; GitHub; model providers.
  [/free-models-per-day/, { dailyCap: true, hinted: "rate_limited" }],
  [/secondary rate limit|^API rate limit exceeded/, { kind: "rate_limited" }],
  [
    /\brate limit (?:reached|exceeded)|^Too many requests|^Resource (?:has been )?exhausted|exceed.{0,40} rate limit/i,
    { hinted: "rate_limited" },
  ],
  [/^(?:The (?:model|server|engine) is (?:currently )?)?overloaded/i, { hinted: "unavailable" }],

  // The AI SDK and MCP. A tool whose output was turned down has already run.
  [/^Model tried to call unavailable tool|^Unknown tool\b/, { kind: "malformed_call" }],
  [
    /^Output validation error|^Structured content does not match|has an output schema but/,
    { kind: "unexpected", outcome: "unknown" },
  ],
  [/^(?:Resource \S+|Task) not found/, { likely: "not_found" }],
];

/** Most sentences are none of these, which one search shows sooner than one for each. */
const ANY_PHRASE = anyOf(
  PHRASES.map(([pattern]) => pattern),
  "is",
);

/** What a sentence means, if it is one of the known ones. */
export function readPhrase(sentence: string, status?: number): Finding | undefined {
  if (!ANY_PHRASE.test(sentence)) return;
  for (const [pattern, meaning, statuses] of PHRASES) {
    const isRuledOut = status && statuses && !statuses.includes(status);
    if (!isRuledOut && pattern.test(sentence)) return meaning;
  }
}
