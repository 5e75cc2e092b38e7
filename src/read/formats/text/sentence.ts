import { anyOf } from "../../../problem/redactPatterns.js";
import type { Finding } from "../../finding.js";
import { parseDelay, parseDuration } from "../../parse/delays.js";
import type { Scope } from "../../scope.js";
import { asFailingStatus } from "../../values.js";
import { isMereLabel, STATUS_MENTION } from "./isMereLabel.js";
import { readPhrase } from "./phrases.js";

/** What frameworks add after a message, for the model or for the programmer. */
const TRAILER = anyOf([
  // LangGraph, LangChain and Pydantic AI.
  /\n ?(?:Please fix (?:your mistakes|the error and try again)|Fix the errors and try again)\.?\s*$/,
  /\n(?:During task with name|For troubleshooting, visit|Troubleshooting URL)/,
  // LiteLLM's proxy.
  /No fallback model group found|Received Model Group=|LiteLLM Retried: /,
]);

const WAIT =
  /\b(?:try again|retry|available) (?:in|after) ((?:\d+(?:\.\d+)? ?(?:ms|[smh]|millisecond|second|minute|hour|day)s? ?){1,3})(?<! )\b/i;

const RESETS_AT =
  /\b(?:resets?|try again|retry) (?:at|on|after) (\d{4}-[\d-]{5}T[\d:.]+(?:Z|[+-][\d:]{4,5}))/i;

function readWait(sentence: string, now: number): number | undefined {
  const wait = WAIT.exec(sentence)?.[1];
  return wait ? parseDuration(wait) : parseDelay(RESETS_AT.exec(sentence)?.[1], now);
}

function readQuotedStatus(sentence: string): Finding | undefined {
  const status = asFailingStatus(STATUS_MENTION.exec(sentence)?.[1]);
  if (!status) return;
  const [label = ""] = sentence.split(/(?<=\d\)?): /, 1);
  return { status, outcome: isMereLabel(label) ? undefined : "unknown", unvetted: true };
}

/** Reads one message, which has nothing more to take off. */
export function readSentence(text: string, scope: Scope): Finding {
  const end = text.search(TRAILER);
  const detail = (end < 0 ? text : text.slice(0, end)).trim();
  const start = detail.slice(0, 1000);
  const known = asFailingStatus(scope.status);
  const quoted = known ? undefined : readQuotedStatus(start);
  return {
    detail: detail || undefined,
    wordedDelay: readWait(start, scope.now),
    ...quoted,
    ...readPhrase(start, known ?? quoted?.status),
  };
}
