import { anyOf, regex } from "../../../problem/redactPatterns.js";
import { INTERNAL_CLASS } from "../../clean/isDump.js";
import { REASON_PHRASE } from "../../clean/isUseful.js";
import type { Finding } from "../../finding.js";

const STATUS = /(?<status>[45]\d\d)\b/;
const TOOL = /'?[\w.-]{1,99}'?/;
const STATUS_LABEL = /HTTP(?:\/[\d.]+| ?error)?|(?:API )?Error(?: code)?|status(?:[ _]?code)?/;

const CLASS = anyOf([
  // openai.RateLimitError
  /(?:[\w$]{1,60}\.){0,9}\w{1,80}(?:Error|Exception)/,
  // httpx.ReadTimeout
  /[a-z]\w{0,60}\.\w{0,20}Timeout/,
  // google.api_core.exceptions.NotFound
  /[\w.]{0,99}\.(?:exceptions|errors)\.[A-Z]\w{1,80}/,
]);

const sticky = regex("y");
const stickyAnyCase = regex("iy");

/**
 * What libraries put in front of an error when they turn it into text. A row's named groups are the evidence
 * that it holds: `status`, `code`, `className`, `reference`, and `retries` when the library had tried before.
 */
export const WRAPPERS: [RegExp, Finding?][] = [
  // The Python SDKs of OpenAI and Anthropic, which retry without saying so.
  [sticky`Error code: ${STATUS} - `, { earlierRequest: "possible" }],
  // httpx, then requests.
  [
    sticky`(?:Client|Server) error '${STATUS}[^'\n]{0,60}' for url '\S*'(?:\s+For more information check: \S+)?`,
  ],
  [sticky`${STATUS} (?:Client|Server) Error: .{0,99}? for url: \S+`],
  // aiohttp.
  [sticky`${STATUS}, message='.{0,99}?', url=\S+`],
  // Clients that print the whole response: those of OpenAPI Generator, then of Fern, then Jira's.
  [sticky`\(${STATUS}\)\nReason: .{0,99}\n(?:HTTP response headers: .*\s*)?(?:HTTP response body: )?`],
  [sticky`headers: \{.{0,9000}?\}, (?=status_code)`],
  [sticky`JiraError HTTP ${STATUS} url: \S+(?:[\s\S]{0,9000}?response text = |\s+text: )?`],
  // Azure, which says everything twice.
  [sticky`\((?<code>\w{1,99})\) [\s\S]{0,2000}?\nCode: \w+\nMessage: `, { earlierRequest: "possible" }],
  // The Python SDKs of Slack and Stripe.
  [
    sticky`The request to the Slack API failed\.(?: \(url: .{0,300}\))?\sThe server responded with: `,
    { earlierRequest: "possible" },
  ],
  [sticky`Request (?<reference>req_\w+): `, { earlierRequest: "possible" }],
  // Go's clients, some of which retry.
  [sticky`(?:GET|POST|PUT|PATCH|DELETE) "?https?://\S+: ${STATUS} `, { earlierRequest: "possible" }],
  // boto.
  [
    sticky`An error occurred \((?<code>[\w.]+)\) when calling the \w+ operation(?: \(reached max retries: (?<retries>\d+)\))?: `,
  ],
  // The AI SDK.
  [
    sticky`Failed after \d+ attempts(?:\. Last error| with non-retryable error): `,
    { earlierRequest: "sent" },
  ],
  // Google's first SDK for Gemini.
  [sticky`\[\w+ Error\]: Error fetching from \S+ (?:\[${STATUS}[\w ]*\] )?`],
  // MCP; gRPC in Node, then in Go.
  [sticky`MCP error (?<code>-\d+): `],
  [sticky`\d\d? (?<code>[A-Z_]{7,19}): `],
  [sticky`rpc error: code = (?<code>\w+) desc = `],
  // FastMCP and LangChain, which quotes the whole input.
  [sticky`Error (?:executing|calling|invoking) tool ${TOOL}(?::| with kwargs .* with error:)\s`],
  // The OpenAI Agents SDK.
  [sticky`An error occurred while running the tool\. Please try again\.(?: |$)`],
  // "HTTP 503: …", "API error (429): …", "status_code: 400, …"
  [
    stickyAnyCase`(?:got |Request failed with )?${STATUS_LABEL}:? \(?${STATUS}\)?(?! (?!${REASON_PHRASE})[a-z])[ :,.-]*`,
  ],
  // "429 Slow down", but not the count in "404 rows were skipped".
  [sticky`^${STATUS}(?=$|:| (?:[^a-z]|status code|at http|\w+\.[\w.]*[A-Z]))[ :-]*`],
  // "[429]: Slow down" and "(404) No such page", but not a telephone number.
  [sticky`^[[(]${STATUS}[\])]:? (?=[A-Z{"])`],
  // After a label, a number is a status only if a body or its reason phrase follows.
  [stickyAnyCase`${STATUS}[ :-]+(?=[{[]|\(?(?:${REASON_PHRASE})\b)`],
  // LiteLLM names the provider as "AzureException - " or "Azure Exception - ".
  [sticky`\w+ ?Exception(?: \w+Error)? - `],
  // A bug's class is left on, and then its message is withheld.
  [sticky`(?!(?:\w{1,60}\.){0,9}${INTERNAL_CLASS})(?<className>${CLASS})(?::\s| - |$)`],
  // After this label a number is a status, whatever follows it.
  [sticky`API Error: ${STATUS} `],
  [sticky`(?:Uncaught )?(?:Error|ERROR|Exception): `],
];

/** The rows as one pattern for each set of flags, which rules them all out in two searches. */
export const ANY_WRAPPER = ["y", "iy"].map((flags) =>
  anyOf(
    WRAPPERS.map(([pattern]) => pattern).filter((pattern) => pattern.flags === flags),
    flags,
  ),
);
