import { type Admission, admit } from "./admit.js";
import { createdRows } from "./batch.js";
import { type Call, plannedSteps, recordInput } from "./call.js";
import { correction } from "./choose.js";
import { describeDifference, differences } from "./input.js";
import { createIntent, holdsWork, type Intent, isWrite } from "./intent.js";
import type { Verdict } from "./judge.js";
import { randomId } from "./keys.js";
import type { Change } from "./Ledger.js";
import type { WriteOptions } from "./options.js";
import type { IntentEvent } from "./reduce.js";
import { UNSAVED } from "./runAttempt.js";
import { lapsedLeases, leaseFor, run, untilIdle } from "./runner.js";
import { current, type Work } from "./work.js";

const MOST_CHANGES = 200;

function questionAbout<Input>(rival: Intent, call: Call, options: WriteOptions<Input>): Intent["question"] {
  const changes = rival.input && differences(rival.input.value, call.input).slice(0, MOST_CHANGES);
  return {
    rival: rival.id,
    changes: changes?.length ? changes.map(describeDifference) : undefined,
    cutsBatch: createdRows(rival, options) && true,
  };
}

/** An admission as changes to the ledger. `id` is the intent that the call belongs to. */
export function enter<Input>(
  admission: Admission,
  call: Call,
  newId: string,
  options: WriteOptions<Input>,
): { id: string; changes: Change[]; sends: boolean } {
  if (admission.do === "run" || admission.do === "hold" || admission.do === "ask") {
    const { tool, effect, origin } = call;
    const steps = plannedSteps(newId, call.input as Input, options);
    const intent = createIntent(newId, {
      ...origin,
      ...recordInput(newId, call),
      tool,
      effect,
      operation: options.operation,
      steps,
      planned: steps.length > 0 || undefined,
      ...(admission.do === "hold" && { status: "held", question: { rival: admission.intent.id } }),
      ...(admission.do === "ask" && {
        status: "asked",
        question: questionAbout(admission.intent, call, options),
      }),
    });
    return { id: newId, changes: [{ id: newId, intent }], sends: admission.do === "run" };
  }

  const { id } = admission.intent;
  const changes: Change[] = [];
  if (admission.do === "lift")
    changes.push({ id, event: { type: "settle", settlement: { status: "fixed" } } });
  if (admission.do === "correct") changes.push({ id, event: correction(admission.intent, call, options) });
  return { id, changes, sends: changes.length > 0 || admission.do === "continue" };
}

/** Failures that changed nothing fold when other work with their tool begins. */
function superseded(intents: Intent[], id: string, { tool, effect, origin }: Call): Change[] {
  const isLeftBehind = (intent: Intent) =>
    intent.id !== id &&
    intent.tool === tool &&
    intent.status === "open" &&
    isWrite(intent) &&
    !holdsWork(intent);
  return intents
    .filter((intent) => isLeftBehind(intent) && (effect === "idempotent" || intent.group !== origin.group))
    .map((intent) => ({ id: intent.id, event: { type: "supersede" } }));
}

export interface Submission {
  call: Call;
  /** The ID that the call gets if it turns out to be new work. */
  newId: () => string;
  /** Which of the ledger's intents the call can meet. Defaults to all. */
  meets?: (intent: Intent) => boolean;
  /** New work may already have been done by an attempt that nobody saw. */
  mayHaveRunUnseen?: boolean;
  /** Told which intent the call belongs to, before anything is recorded of it. */
  onAdmitted?: (id: string, admission: Admission) => void;
}

export interface Ending<Result> {
  admission: Admission["do"];
  intent: Intent;
  /** Absent if the call was not sent. */
  verdict?: Verdict<Result>;
}

/** Admits a call, and runs it if it may. It rejects only if nothing was recorded or sent. */
export async function submit<Input, Result>(
  work: Work<Input, Result>,
  input: Input,
  { call, newId, meets = () => true, mayHaveRunUnseen, onAdmitted }: Submission,
): Promise<Ending<Result>> {
  const { ledger } = work;
  const holder = randomId(4);
  let id = "";
  let admission = { do: "run" } as Admission;
  const isStarted = () => ledger.intents.get(id)?.lease?.holder === holder;

  await ledger.commit(() => lapsedLeases(ledger, Date.now()));
  try {
    await ledger.commit(() => {
      const intents = [...ledger.intents.values()].filter(meets);
      admission = admit(intents, call, Date.now());
      const entry = enter(admission, call, newId(), work);
      ({ id } = entry);
      onAdmitted?.(id, admission);
      if (!entry.sends) return entry.changes;

      const known = "intent" in admission ? admission.intent.input : true;
      const start: IntentEvent = {
        type: "start",
        ...call.origin,
        lease: leaseFor(holder),
        ...(!known && { input: { value: call.input } }),
      };
      const isNew = admission.do === "run" || admission.intent.status === "folded";
      const event: IntentEvent = isNew && mayHaveRunUnseen ? { type: "doubt", keysUnknown: true } : start;
      const folds = admission.do === "run" || !admission.intent.cause || call.effect === "idempotent";
      return [...(folds ? superseded(intents, id, call) : []), ...entry.changes, { id, event }];
    });
  } catch (error) {
    // A page has the change in memory even when it could not save it.
    if (ledger.store || !ledger.intents.has(id)) throw error;
    if (isStarted()) await ledger.note(id, { type: "fail", problem: UNSAVED, how: "unsent" });
  }

  if (admission.do === "join") await untilIdle(work, id);
  const verdict = isStarted() ? await run(work, id, input, holder) : undefined;
  return { admission: admission.do, intent: current(work, id), verdict };
}
