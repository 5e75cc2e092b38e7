import { safeRepeat } from "../problem/nextActions.js";
import { isUnconfirmed, timeToWait } from "../problem/outcome.js";
import { type Call, hasIdentity, hasInput } from "./call.js";
import { differences } from "./input.js";
import {
  holdsWork,
  type Intent,
  isHarmless,
  isLeased,
  isQuestion,
  isUnfinished,
  isWrite,
  wouldRepeatWork,
} from "./intent.js";
import { salted } from "./keys.js";
import { toView } from "./toView.js";

/** What happens to a call, and which earlier intent that is about. */
export type Admission =
  | { do: "run" }
  /** These send the call as that intent: as it is, with "permanent" lifted, or with the new input. */
  | { do: "continue" | "lift" | "correct"; intent: Intent }
  /** These send nothing. `hold` and `ask` give the call a card of its own. */
  | { do: "join" | "refuse" | "replay" | "hold" | "ask"; intent: Intent };

/** The only place that decides whether a call runs. `intents` are in the order of their last change. */
export function admit(intents: readonly Intent[], call: Call, now: number): Admission {
  const own = intents.filter(({ tool }) => tool === call.tool);
  const equal = own.filter((intent) => hasInput(intent, call) && !call.isAnonymous?.(intent));
  const finishedSince = (intent: Intent) => intents.slice(intents.indexOf(intent) + 1).filter(isDone);
  const goOn = (intent: Intent) => continuing(intent, call, finishedSince(intent), now);

  // The person's choice names its intent.
  const chosen = own.find(({ id }) => id === call.chosen);
  if (chosen) return hasInput(chosen, call) ? goOn(chosen) : { do: "refuse", intent: chosen };

  // 1. It equals a call that is held or asked about, or one that the person has just skipped.
  const standing = equal.findLast(
    (intent) => isQuestion(intent) || (isSkipped(intent) && intent.task === call.origin.task),
  );
  if (standing) return { do: "refuse", intent: standing };

  // 2. It equals an open intent's input.
  const open = equal.findLast(isUnfinished);
  if (open) return goOn(open);

  // 3. It answers a request again, and an earlier answer's write is unmatched.
  const unmatched = isHarmless(call)
    ? []
    : own.filter((intent) => isDone(intent) && call.isUnmatched?.(intent));
  const earlier = unmatched.find((intent) => equal.includes(intent));
  if (earlier) return { do: "replay", intent: earlier };
  const reworded = unmatched.filter((intent) => hasIdentity(intent, call) !== false);
  if (reworded.length > 0) return { do: "ask", intent: closest(reworded, call) };

  // 4. It repeats a finished write, and not plainly on purpose.
  const twin = own.findLast((intent) => isDone(intent) && (equal.includes(intent) || hadInput(intent, call)));
  if (twin && !call.repeatable && !isHarmless(call) && !isDeliberate(twin, call, finishedSince(twin))) {
    // A twin that was called beside it had only waited its turn to join it.
    return { do: isBeside(twin, call) ? "replay" : "hold", intent: twin };
  }

  // 5. It has no rival. A failure that has folded keeps its wait and its keys.
  const rivals = own.filter((intent) => isRival(intent, call));
  if (rivals.length === 0) {
    const folded = equal.findLast(({ status }) => status === "folded");
    return folded ? goOn(folded) : { do: "run" };
  }

  // 6. It has an open intent's identity, and changes only what that one's failure named.
  const rival = closest(rivals, call);
  if (hasIdentity(rival, call) && isCorrectable(rival, call, now)) return { do: "correct", intent: rival };

  // 7. Anything else.
  return { do: "ask", intent: rival };
}

const isDone = ({ status }: Intent): boolean => status === "done";
const isSkipped = ({ status }: Intent): boolean => status === "skipped";

const isBeside = ({ group }: Intent, { origin }: Call): boolean => !!group && group === origin.group;

const hadInput = ({ id, formerHashes }: Intent, { digest }: Call): boolean =>
  !!formerHashes?.includes(salted(id, digest));

function isDeliberate(twin: Intent, call: Call, finishedSince: Intent[]): boolean {
  return !!call.isUndisturbed?.(twin) && (twin.task !== call.origin.task || finishedSince.some(isWrite));
}

function isRival(intent: Intent, call: Call): boolean {
  const identical = hasIdentity(intent, call);
  // Straight after a recovery, a model is tempted to send the same work once more in other words.
  if (isDone(intent))
    return !!(identical && intent.cause) && intent.task === call.origin.task && !isHarmless(call);
  if (!holdsWork(intent)) return false;
  if (isSkipped(intent)) return !!identical || hasInput(intent, call);
  if (!isUnfinished(intent) || isBeside(intent, call)) return false;
  // With another identity, a change to nothing but the rejected fields may still be a correction.
  return identical !== false || changesOnlyRejected(intent, call);
}

/** Which of several to ask about. The person sees it and decides, so this only has to be helpful. */
function closest(rivals: Intent[], call: Call): Intent {
  const distance = (intent: Intent) => {
    if (hasIdentity(intent, call)) return -1;
    return intent.input ? differences(intent.input.value, call.input).length : Number.MAX_VALUE;
  };
  return rivals.reduce((best, intent) => (distance(intent) <= distance(best) ? intent : best));
}

function changesOnlyRejected({ input, cause }: Intent, call: Call): boolean {
  const rejected = cause?.errors?.flatMap(({ pointer }) => pointer || []) ?? [];
  if (!input || rejected.length === 0) return false;
  return differences(input.value, call.input).every(({ pointer }) =>
    rejected.some((field) => pointer === field || pointer.startsWith(`${field}/`)),
  );
}

/** Whether nothing may be sent for this intent yet. */
const mustWait = (intent: Intent, now: number): boolean =>
  isLeased(intent, now) || timeToWait(toView(intent), now) > 0;

function isCorrectable(intent: Intent, call: Call, now: number): boolean {
  if (intent.status !== "open" || isUnconfirmed(toView(intent)) || mustWait(intent, now)) return false;
  return !wouldRepeatWork(intent) && changesOnlyRejected(intent, call);
}

/** Whether something has happened since a permanent failure that could change its result. */
function isLifted(intent: Intent, call: Call, finishedSince: Intent[]): boolean {
  const { recovery, prerequisite } = intent.cause ?? {};
  if (call.byPerson || intent.choice) return true;
  const askedAnew = intent.task !== call.origin.task;
  if (askedAnew && !holdsWork(intent) && (isWrite(intent) || recovery === "correct_input")) return true;
  if (recovery === "prerequisite")
    return finishedSince.some(({ tool }) => tool === (prerequisite?.tool ?? tool));
  return recovery === "correct_input" && (askedAnew || finishedSince.some(isWrite));
}

/** An equal call goes on with its intent where the card, too, would offer that. */
function continuing(intent: Intent, call: Call, finishedSince: Intent[], now: number): Admission {
  const { status } = intent;
  if (status === "running") return { do: "join", intent };
  if (status === "done") return { do: "replay", intent };

  const problem = toView(intent);
  const lifts = problem.duration === "permanent" && isLifted(intent, call, finishedSince);
  const allowed =
    (status === "open" || status === "folded") &&
    safeRepeat(lifts ? { ...problem, duration: "unknown" } : problem) &&
    (!wouldRepeatWork(intent) || call.narrowable) &&
    // A call that was made beside the failed one is no considered retry of it.
    !isBeside(intent, call) &&
    !mustWait(intent, now);
  return { do: !allowed ? "refuse" : lifts ? "lift" : "continue", intent };
}
