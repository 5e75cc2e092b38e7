import type { ActionKind, Problem, Step } from "../../problem/problem.js";
import { copyAsJson } from "../../problem/redactDeep.js";
import { redactSecrets } from "../../problem/redactSecrets.js";
import type { Finding } from "../finding.js";
import { MAX_DEPTH, MAX_ITEMS, MAX_STEPS, MAX_TEXT, MAX_VALUES } from "../limits.js";
import { readSteps } from "../members.js";
import { asId, asRecord, asText, type Fields, fold, oneOf } from "../values.js";
import { ECHO } from "../vocabulary.js";
import { cleanLink, cleanUri } from "./cleanLink.js";
import { cleanText } from "./cleanText.js";

/** Too short and plain to be a secret or an internal detail, as most IDs and row labels are. */
const SHORT_NAME = /^(?=[\w-]{1,18}$)(?![sr]k[-_]|eyJ|xox|.*(?:Error|Exception))/;
const HEXADECIMAL = /^[\da-f-]{1,64}$/;

/** Actions by our names, or by whatever a source calls them. */
const ACTION_NAMES: [ActionKind, RegExp][] = [
  ["check_status", /status/],
  ["sign_in", /signin|login|auth|connect/],
  ["request_access", /access|permission/],
  ["fix_account", /account|settings|billing|upgrade|credit|topup/],
  ["do_prerequisite", /prerequisite/],
  ["edit_input", /edit/],
  ["escalate", /escalate|support|contact/],
  ["choose", /choose/],
  ["retry", /retry/],
  ["resume", /resume/],
  ["skip", /skip/],
];

/** An object without its undefined members, or nothing if that leaves none. */
function compact(members: Fields): Fields | undefined {
  let kept: Fields | undefined;
  for (const name in members) {
    if (members[name] === undefined) continue;
    kept ??= {};
    kept[name] = members[name];
  }
  return kept;
}

const flag = (value: unknown): true | undefined => value === true || undefined;
const count = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && Number(value) > 0 ? (value as number) : undefined;

function cleanAction(value: unknown, base?: string): Fields | undefined {
  const { kind, id, type, rel, href, url } = asRecord(value);
  const name = fold(asText(kind ?? id ?? type ?? rel ?? value) ?? "");
  const known = ACTION_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
  return known && compact({ kind: known, href: cleanLink(href ?? url, base) });
}

function cleanAutoRetry(value: unknown): Fields | undefined {
  const { state, maxAttempts } = asRecord(value);
  if (oneOf(["waiting", "offline", "paused"], state) && count(maxAttempts)) return { state, maxAttempts };
}

/** The one gate that every Problem passes: each member is type-checked, redacted and cut to its limit. */
export function cleanProblem(draft: Finding): Problem {
  let truncated = flag(draft.truncated);
  const onLimit = () => {
    truncated = true;
  };
  // The rows of a batch repeat a few messages many times.
  const cleaned = new Map<string, string | undefined>();
  function text(value: unknown): string | undefined {
    if (typeof value !== "string") return;
    if (SHORT_NAME.test(value)) return value;
    if (!cleaned.has(value)) cleaned.set(value, cleanText(value, onLimit));
    return cleaned.get(value);
  }
  /** IDs, codes and pointers are never reworded. Only a credential is taken out of them. */
  function id(value: unknown): string | undefined {
    const raw = asId(value);
    if (!raw || HEXADECIMAL.test(raw) || SHORT_NAME.test(raw)) return raw;
    const clean = raw.length > MAX_TEXT ? raw : redactSecrets(raw);
    if (clean.length <= MAX_TEXT) return clean || undefined;
    onLimit();
  }
  function list(value: unknown, clean: (item: unknown) => unknown, limit = MAX_ITEMS): unknown[] | undefined {
    if (!Array.isArray(value)) return;
    if (value.length > limit) onLimit();
    const kept = value.slice(0, limit).map(clean).filter(Boolean);
    return kept.length > 0 ? kept : undefined;
  }
  function step(value: unknown): Fields | undefined {
    const { label, status, id: created, href, detail } = value as Step;
    return compact({
      label: text(label),
      status,
      id: id(created),
      href: cleanLink(href, draft.url),
      detail: text(detail),
    });
  }
  function fieldError(value: unknown): Fields | undefined {
    const { pointer, detail, code, expected, allowed } = asRecord(value);
    return compact({
      pointer: id(asText(pointer)),
      detail: text(detail),
      code: id(code),
      expected: text(expected),
      allowed: list(allowed, (item) => text(asId(item))),
    });
  }
  function choice(option: unknown): Fields | undefined {
    const { value, id: key, label } = asRecord(option);
    const chosen = id(value ?? key ?? option);
    return chosen ? compact({ value: chosen, label: text(label) }) : undefined;
  }
  function inputValue(value: unknown): Fields | undefined {
    const { pointer, value: now, was } = asRecord(value);
    return compact({ pointer: id(asText(pointer)) ?? "", value: text(now), was: text(was) });
  }
  function notSent(value: unknown): Fields | undefined {
    const { reason, earlier, changes, amendable } = asRecord(value);
    if (!oneOf(["waiting", "repeat", "earlier", "changed"], reason)) return;
    return compact({
      reason,
      earlier: list(readSteps(earlier), step, MAX_STEPS),
      changes: list(changes, inputValue),
      amendable: flag(amendable),
    });
  }

  // A prerequisite may be only its label.
  const { tool, label = draft.prerequisite } = asRecord(draft.prerequisite);
  const extensions =
    draft.extensions &&
    copyAsJson(draft.extensions, { maxDepth: MAX_DEPTH, maxValues: MAX_VALUES, text, omit: ECHO, onLimit });
  const problem = {
    type: cleanUri(draft.type, draft.url) ?? "about:blank",
    title: text(draft.title),
    detail: text(draft.detail),
    status: draft.status,
    instance: cleanUri(draft.instance, draft.url),
    kind: draft.kind,
    code: id(draft.code),
    tool: id(draft.tool),
    operation: text(draft.operation),
    recovery: draft.recovery,
    duration: draft.duration,
    outcome: draft.outcome,
    idempotent: flag(draft.idempotent),
    readOnly: flag(draft.readOnly),
    effectDeclared: flag(draft.effectDeclared),
    inputSummary: list(draft.inputSummary, inputValue),
    retryAt: draft.retryAt,
    dailyCap: flag(draft.dailyCap),
    attempts: count(draft.attempts),
    autoRetry: cleanAutoRetry(draft.autoRetry),
    inFlight: flag(draft.inFlight),
    notSent: notSent(draft.notSent),
    missingId: draft.missingId === 0 ? 0 : count(draft.missingId),
    selfAnswered: flag(draft.selfAnswered),
    steps: list(draft.steps, step, MAX_STEPS),
    moreSteps: flag(draft.moreSteps),
    errors: list(draft.errors, fieldError),
    scopes: list(draft.scopes, id),
    choices: list(draft.choices, choice),
    prerequisite: compact({ tool: id(tool), label: text(label) }),
    actions: list(draft.actions, (action) => cleanAction(action, draft.url)),
    reference: id(draft.reference),
    extensions: compact(asRecord(extensions)),
    settled: oneOf(["fixed", "completed", "not_started", "skipped"], draft.settled),
    truncated,
  };
  return compact(problem) as unknown as Problem;
}
