import type { History, Turn } from "../conversation/history.js";
import type { HistoryOptions, Reading } from "../conversation/readCall.js";
import { isUnconfirmed } from "../problem/outcome.js";
import type { Action, Problem } from "../problem/problem.js";
import { actionLabel } from "../problem/text/actionWording.js";
import { STOPPED_PROBLEM } from "../recovery/reduce.js";
import type { CardSetting, ChatCard } from "./buildCard.js";
import type { Standing } from "./cardStates.js";
import { afterWork, completedWork } from "./completedWork.js";

/** Only a route with no guard answers without saying so, or needs the page to declare its tools. */
function isUnguarded({ turns, calls, unfinished }: History, { effects }: HistoryOptions): boolean {
  if (turns.some(({ reply }) => reply) || calls.some(({ guarded }) => guarded)) return false;
  return !!effects || turns.length > unfinished.length;
}

/** The guard has said that none of the route's own tools writes. */
const onlyReads = ({ turns }: History): boolean =>
  turns.findLast(({ reply }) => reply)?.reply?.writes === false;

/** A route answers before it runs any tool, so only a request that got lost may have run one unseen. */
const wasLost = ({ kind, status }: Problem): boolean =>
  kind === "timeout" || kind === "network" || status === 502;

/** The failure of the last request, read as a write if its reply may have done things unseen. */
export function readChatError(
  error: unknown,
  history: History,
  { rules, reader: { toProblem } }: Reading,
): Problem {
  const { unfinished, turns } = history;
  const problem = toProblem(error, { effect: "read", rules });
  const isCut = unfinished.at(-1) === turns.at(-1) && (wasLost(problem) || turns.at(-1)?.reply);
  const unseen = isCut && !onlyReads(history) && toProblem(error, { effect: "write", rules });
  return unseen && isUnconfirmed(unseen) ? unseen : problem;
}

/** The turns whose replies may have changed things that the page has not heard of. */
export function findLostTurns(
  history: History,
  streaming: boolean,
  thrown: Problem | undefined,
  options: HistoryOptions,
): Turn[] {
  const { unfinished, turns } = history;
  if (onlyReads(history) || isUnguarded(history, options)) return [];
  const isAccountedFor = streaming || (thrown && !isUnconfirmed(thrown));
  return isAccountedFor ? unfinished.filter((turn) => turn !== turns.at(-1)) : unfinished;
}

/** What went wrong with the reply as a whole. */
function replyProblem(history: History, thrown: Problem | undefined, isLost: boolean): Problem | undefined {
  const last = history.turns.at(-1);
  const failure = history.error ?? thrown;
  if (isLost) return failure ? { ...failure, readOnly: undefined, outcome: "unknown" } : STOPPED_PROBLEM;
  // The guard has answered a check of the reply, and had nothing to bring back.
  const wasChecked = last?.reply?.heard && last.choice?.action === "check_status" && !last.choice.toolCallId;
  const foundNothing = wasChecked && !history.calls.some(({ turn, refused }) => turn === last.id && !refused);
  return (
    failure ??
    (foundNothing ? { ...STOPPED_PROBLEM, outcome: "not_started", effectDeclared: true } : undefined)
  );
}

/** The card for a reply that failed, was cut or never came. */
export function buildReplyCard(
  { history, live, readOnly, send, t }: CardSetting,
  standings: Standing[],
  thrown: Problem | undefined,
  isLost: boolean,
  resend: (() => void) | undefined,
): ChatCard | undefined {
  const problem = replyProblem(history, thrown, isLost);
  // Carrying on could repeat a write that is in doubt, so that write's own card comes first.
  const inDoubt = standings.some(
    ({ state, problem, isUnheard }) => state === "open" && (isLost ? isUnheard : isUnconfirmed(problem)),
  );
  if (!problem || (inDoubt && problem === STOPPED_PROBLEM)) return;

  const last = history.turns.at(-1);
  function carryOn(shown: Problem, { kind }: Action): void {
    // Sending the message again drops its reply, and with it the results of any tool that it ran.
    const ranTools = history.calls.some(({ turn, status }) => turn === last?.id && status !== "idle");
    const action = kind === "retry" ? "retry" : "resume";
    if (ranTools || !(history.error ?? thrown)) send(actionLabel(action, shown, t), { action });
    else resend?.();
  }
  const check = () => send(t("action.check_status"), { action: "check_status" });
  const work = completedWork(
    history.calls.filter(({ task }) => task === history.task),
    history,
    t,
  );
  return {
    problem: afterWork(problem, work, t("chat.reply")),
    handlers: readOnly
      ? {}
      : { ...(resend && { retry: carryOn, resume: carryOn }), ...(isLost && { check_status: check }) },
    state: inDoubt ? "past" : "open",
    announce: live,
    readOnly,
  };
}
