import { type ChatCall, type History, speaksForIntent } from "../conversation/history.js";
import { clientProblem, STOPPED } from "../problem/kinds.js";
import { mostPressing } from "../problem/mostPressing.js";
import type { Problem } from "../problem/problem.js";
import { holdsWork, type Intent, isQuestion } from "../recovery/intent.js";
import { reduce } from "../recovery/reduce.js";
import { compact, toView, viewIn } from "../recovery/toView.js";
import type { CardState } from "../ui/card/context.js";

/** What one call's card shows. */
export interface Standing {
  problem: Problem;
  state: CardState;
  /** Present if the card speaks for the intent as it is now. */
  intent?: Intent;
  /** The page has not heard how it ended, and only the guard can say. */
  isUnheard?: boolean;
}

function notSent({ tool, facts: { operation } }: ChatCall): Standing {
  return {
    problem: compact({ ...clientProblem("busy"), tool, operation, notSent: { reason: "waiting" } }),
    state: "past",
  };
}

/** The intents that a choice may have moved on without the page hearing of it. */
function chosenUnheard(
  { turns, unfinished, intents }: History,
  lostTurns: History["unfinished"],
): Set<unknown> {
  const last = turns.at(-1);
  const stripped = last?.reply && !last.reply.heard && !unfinished.includes(last) ? [last] : [];
  const choices = [...lostTurns, ...stripped].flatMap(({ choice }) => choice ?? []);
  return new Set(
    choices
      .filter(({ intentId = "", revision = 0 }) => (intents.get(intentId)?.revision ?? 0) <= revision)
      .map(({ intentId }) => intentId),
  );
}

/** The card of the last call that an intent was sent or asked about with. */
function currentStanding(
  call: ChatCall,
  intent: Intent,
  history: History,
  isUnheard: boolean,
): Standing | undefined {
  const { status } = intent;
  if (isUnheard)
    return {
      problem: toView(reduce({ ...intent, status: "open" }, { type: "doubt" })),
      state: "open",
      intent,
      isUnheard,
    };
  if (status === "running" || call.status === "succeeded" || call.status === "awaited") return;
  if (status === "done" && call.orphan === "unheard" && !intent.cause) return;
  // A question whose changes went into the earlier work ends as that work does.
  const amended = status === "replaced" && history.intents.get(intent.question?.rival ?? "");
  if (amended && call.problem)
    return { problem: call.problem, state: amended.status === "done" ? "resolved" : "past" };
  const problem = viewIn(history.intents, intent);
  if (status === "done" || status === "skipped") return { problem, state: "resolved" };
  // Work that is half done, in doubt or asked about keeps its buttons, whatever is typed.
  return {
    problem,
    intent,
    state: isQuestion(intent) || (status === "open" && holdsWork(intent)) ? "open" : "past",
  };
}

/** Whether a failure that changed nothing is still worth the person's attention. */
function isInPlay(call: ChatCall, { intent, problem }: Standing, { calls, task, guarded }: History): boolean {
  if (call.task !== task || (intent?.status !== "open" && intent?.status !== "answered")) return false;
  // The person's own Stop is no error.
  if (problem.code === STOPPED && call.chosenIn === undefined) return false;
  // Calls that were made side by side are separate work.
  const { chosenIn: message = call.message, step } = call;
  const isLater = (other: ChatCall) =>
    other.message > message || (other.message === message && other.step > step);
  const isUnsentTwin = (other: ChatCall) =>
    other.refused && (other.intentId === intent.id || guarded.has(intent.id));
  return !calls.some((other) => other.tool === call.tool && isLater(other) && !isUnsentTwin(other));
}

/**
 * Where each call that has a card stands. Of a task's failures that changed nothing, only the most pressing is
 * open. `lostTurns` are those whose replies may have done things unseen.
 */
export function cardStates(
  history: History,
  streaming: boolean,
  lostTurns: History["unfinished"],
): Map<ChatCall, Standing> {
  const { calls, intents, guarded } = history;
  const latest = new Map(calls.filter(speaksForIntent).map((call) => [call.intentId, call]));
  const chosen = chosenUnheard(history, lostTurns);
  const standings = new Map<ChatCall, Standing>();

  for (const call of calls) {
    const intent = intents.get(call.intentId ?? "");
    let standing: Standing | undefined;
    if (!speaksForIntent(call)) standing = notSent(call);
    else if (call.refused && call.problem) standing = { problem: call.problem, state: "resolved" };
    else if (intent && latest.get(intent.id) === call) {
      const isLive = streaming && !call.interrupted && call.status === "pending";
      const wasCut = guarded.has(intent.id)
        ? intent.status === "running" && !isLive
        : call.guarded &&
          call.interrupted &&
          call.facts.effect !== "read" &&
          !history.unversioned.has(intent.id);
      standing = currentStanding(
        call,
        intent,
        history,
        !!wasCut || (chosen.has(intent.id) && intent.status !== "done"),
      );
    } else if (call.problem && !call.orphan) {
      const wasConfirmed = intent?.status === "done" && intent.settled === "completed";
      standing = {
        problem: wasConfirmed ? toView(intent) : call.problem,
        state: intent?.status === "done" ? "resolved" : "past",
      };
    }
    if (standing) standings.set(call, standing);
  }

  const inPlay = [...standings].filter(
    ([call, standing]) => standing.state === "past" && isInPlay(call, standing, history),
  );
  const lead = mostPressing(inPlay.map(([, standing]) => standing).toReversed());
  // A model's slip must not distract from unfinished work, or seem to say that nothing happened.
  const distracts =
    lead?.problem.kind === "malformed_call" && [...standings.values()].some(({ state }) => state === "open");
  if (lead && !distracts) lead.state = "open";
  return standings;
}
