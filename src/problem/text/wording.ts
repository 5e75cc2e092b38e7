import {
  ALREADY_DONE,
  BUDGET_SPENT,
  ID_MISSING,
  INTERRUPTED,
  NOT_SAVED,
  OFFLINE,
  STOPPED,
} from "../kinds.js";
import {
  awaitsAnswer,
  hasCompletedStep,
  hasCompletedWork,
  isFixed,
  isUnconfirmed,
  needsDecision,
} from "../outcome.js";
import type { Problem, ProblemKind } from "../problem.js";
import type { MessageKey } from "./messages.js";
import { humanize } from "./names.js";
import type { Translator } from "./translator.js";

const OWN_CODES = [STOPPED, INTERRUPTED, OFFLINE, BUDGET_SPENT, NOT_SAVED] as const;

/** Kinds whose permanent limit has a way out worth naming. */
const LIMITS: Partial<Record<ProblemKind, MessageKey>> = {
  conflict: "limit.prerequisite",
  prerequisite: "limit.prerequisite",
  unauthenticated: "limit.unauthenticated",
  forbidden: "limit.forbidden",
  bad_credentials: "limit.bad_credentials",
  out_of_credit: "limit.out_of_credit",
};

/** What went wrong, whatever became of the work. */
export function causeText(problem: Problem, t: Translator): string {
  const { title, kind, code, errors, readOnly, notSent } = problem;
  if (notSent) return t(`title.${notSent.reason}`);
  if (title) return title;
  if (code === ID_MISSING) return t("title.client_id_missing");
  if (code === ALREADY_DONE) return t("title.completed");
  const ours = OWN_CODES.find((own) => own === code);
  if (ours) return t(`title.${ours}`);
  if (readOnly && hasCompletedStep(problem)) return t("title.partlyLoaded");
  const count = kind === "invalid_input" && new Set(errors?.flatMap((error) => error.pointer || [])).size;
  return count ? t("title.fields", { count }) : t(`title.${kind}`);
}

function fixedTitleKey(problem: Problem): MessageKey {
  if (problem.inFlight) return "title.tryingAgain";
  if (problem.code === OFFLINE) return "title.wasOffline";
  return hasCompletedWork(problem) ? "title.readyToResume" : "title.ready";
}

/** A write that may have landed matters more than why, so that beats our default title. */
export function titleText(problem: Problem, t: Translator): string {
  if (isUnconfirmed(problem)) return problem.title ?? t("title.unconfirmed");
  if (isFixed(problem)) return t(fixedTitleKey(problem));
  return problem.missingId === undefined ? causeText(problem, t) : t("title.client_id_missing");
}

/** The title once the matter is closed. */
export function endingText(problem: Problem, t: Translator): string {
  if (problem.settled === "skipped")
    return t(isUnconfirmed(problem) ? "title.leftUnconfirmed" : "title.skipped");
  if (problem.notSent?.reason === "earlier") return t("title.earlier");
  return t(problem.outcome === "completed" ? "title.completed" : "title.resolved");
}

/** Only a declared effect, steps or the person's word speak for the whole call. A bare card knows of one request. */
function unchangedKey(problem: Problem): MessageKey | undefined {
  const { effectDeclared, idempotent, steps, settled, kind, code } = problem;
  if (effectDeclared || idempotent || steps || settled === "not_started") return "outcome.not_started";
  if (kind === "network" || OWN_CODES.some((own) => own === code)) return "outcome.waiting";
  // A question is no refusal, and a refusal that was dealt with is no news.
  return needsDecision(problem) || isFixed(problem) ? undefined : "outcome.refused";
}

function outcomeKey(problem: Problem): MessageKey | undefined {
  const { outcome, readOnly, notSent } = problem;
  // Until the attempt ends, nothing is known about the work. The limit says that it is running.
  if (problem.inFlight) return;
  if (notSent?.reason === "repeat" || notSent?.reason === "changed") return `outcome.${notSent.reason}`;
  if (notSent || problem.selfAnswered) return;
  if (isUnconfirmed(problem)) return problem.title ? "outcome.unknown" : "outcome.twice";
  if (outcome === "unknown") return "outcome.idempotent";
  if (outcome === "completed") return "outcome.completed";
  if (!hasCompletedWork(problem)) return readOnly ? undefined : unchangedKey(problem);
  return hasCompletedStep(problem) ? undefined : "outcome.partial";
}

/** Others' messages often lack a full stop, and ours follow them. */
export function asSentence(text: string): string {
  if (/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]$/u.test(text)) return `${text}。`;
  return /[\p{L}\p{N})]$/u.test(text) ? `${text}.` : text;
}

/** Chinese and Japanese put no space after a full stop. */
export const joinSentences = (texts: (string | false | undefined)[]): string =>
  texts.filter(Boolean).join(" ").replaceAll("。 ", "。");

/** Whether the steps give the problem's detail as one reason among others, so that it belongs with them. */
export function isOneOfSeveralReasons({ steps, detail }: Problem): boolean {
  return (
    !!steps?.some((step) => step.detail === detail) &&
    steps.some((step) => step.detail && step.detail !== detail)
  );
}

/** The source's own explanation, unless the title or the steps already give it, or it no longer holds. */
export function reasonText(problem: Problem): string | undefined {
  const { title, detail } = problem;
  if (isFixed(problem)) return;
  return detail && detail !== title && !isOneOfSeveralReasons(problem) ? asSentence(detail) : undefined;
}

/** The permissions that are still missing. */
export const missingScopes = (problem: Problem): string[] =>
  isFixed(problem) ? [] : [...new Set(problem.scopes)];

/** The cause, where the title has something else to say and the source's explanation is not shown. */
function displacedCause(problem: Problem, t: Translator): string | undefined {
  const { title, detail, code } = problem;
  if (isUnconfirmed(problem)) return title || detail ? undefined : asSentence(causeText(problem, t));
  if (isFixed(problem) && code !== OFFLINE)
    return t("details.earlier", { title: asSentence(causeText(problem, t)) });
}

/** What we add to it: what became of the work where the steps do not show that, and what comes first. */
export function remarksText(problem: Problem, t: Translator): string {
  const { prerequisite, truncated } = problem;
  const first = prerequisite?.label ?? (prerequisite?.tool && humanize(prerequisite.tool));
  const outcome = outcomeKey(problem);
  return joinSentences([
    displacedCause(problem, t),
    outcome && t(outcome),
    first && !isFixed(problem) && t("needs.prerequisite", { name: first }),
    truncated && t("truncated"),
  ]);
}

/** The person has cleared the way, or stopped the call themselves, so nothing stands against it. */
export const isReady = ({ settled, code, duration }: Problem): boolean =>
  duration !== "permanent" && (settled === "fixed" || code === STOPPED || code === ID_MISSING);

export function badgeText(problem: Problem, t: Translator): string {
  if (isUnconfirmed(problem)) return t("badge.unconfirmed");
  if (problem.notSent) return t("badge.notSent");
  if (problem.missingId !== undefined) return t("badge.paused");
  if (needsDecision(problem)) return t("badge.decision");
  return t(isReady(problem) ? "badge.ready" : `badge.${problem.duration}`);
}

/** Whether waiting helps, for a card that is not counting down. */
export function limitText(problem: Problem, t: Translator, waitIsOver = false): string {
  const { kind, duration, code, dailyCap, settled } = problem;
  if (problem.inFlight) return t("outcome.inFlight");
  if (isUnconfirmed(problem)) return t(code === STOPPED ? "advice.check" : `unconfirmed.${duration}`);
  if (problem.missingId !== undefined) return t("limit.missingId");
  if (awaitsAnswer(problem)) return t("limit.needs_decision");
  if (duration === "permanent") return t(LIMITS[kind] ?? "limit.permanent");
  if (problem.outcome === "completed") return t("advice.skip");
  if (waitIsOver || settled || problem.notSent || isReady(problem)) {
    return t(hasCompletedWork(problem) ? "limit.readyToResume" : "limit.ready");
  }
  if (code === OFFLINE) return t("limit.offline");
  return t(dailyCap ? "limit.daily" : `limit.${duration}`);
}
