import type { ProblemHandlers } from "../problem/handlers.js";
import type { ActionKind } from "../problem/problem.js";
import type { Settlement } from "../problem/settle.js";
import { createdRows } from "./batch.js";
import { type Fingerprint, fingerprint, plannedSteps, recordInput } from "./call.js";
import { settleEvent } from "./creation.js";
import { type Intent, isQuestion, wouldRepeatWork } from "./intent.js";
import type { Change } from "./Ledger.js";
import type { WriteOptions } from "./options.js";
import type { IntentEvent } from "./reduce.js";
import { canAmend } from "./toView.js";

/** What the person did with a card. */
export interface Choice {
  action: ActionKind | "settle";
  settlement?: Settlement;
}

/** What a choice changes, and what is then to be done with which intent. */
export interface Consequence {
  id: string;
  changes: Change[];
  /** `look` is a dry run after an answer, to learn whether anything is left. */
  next?: "send" | "check" | "look";
}

/** The state that a card showed. A question also shows the work that it is about. */
export function revisionShown(intents: ReadonlyMap<string, Intent>, { revision, question }: Intent): number {
  return revision + (intents.get(question?.rival ?? "")?.revision ?? 0);
}

/** Gives an intent a new input, and keeps what it has done. */
export function correction<Input>(
  intent: Intent,
  input: Fingerprint,
  options: WriteOptions<Input>,
): IntentEvent {
  const plan = plannedSteps(intent.id, input.input as Input, options);
  return { type: "correct", ...recordInput(intent.id, input), plan, rowHashes: createdRows(intent, options) };
}

export function weighChoice<Input>(
  intents: ReadonlyMap<string, Intent>,
  intent: Intent,
  { action, settlement }: Choice,
  options: WriteOptions<Input> = {},
  task?: string,
): Consequence {
  const { id, status, input } = intent;
  if (status !== "open" && status !== "folded" && status !== "answered" && !isQuestion(intent))
    return { id, changes: [] };
  const changes: Change[] = [{ id, event: { type: "choose", action, task } }];
  const answer = action === "skip" ? ({ status: "skipped" } as const) : settlement;

  if (answer) {
    changes.push({ id, event: settleEvent(answer) });
    const isFinding = answer.status === "completed" || answer.status === "not_started";
    return { id, changes, next: isFinding ? "look" : undefined };
  }
  if (action === "amend") {
    const rival = intents.get(intent.question?.rival ?? "");
    if (!rival || !input || !canAmend(intent, rival)) return { id, changes };
    const event = correction(rival, fingerprint(input.value as Input, options), options);
    return {
      id: rival.id,
      changes: [
        { id, event: { type: "supersede" } },
        { id: rival.id, event },
      ],
      next: "send",
    };
  }
  if (action === "repeat" || action === "start_new") {
    return { id, changes: [...changes, { id, event: { type: "allow" } }], next: "send" };
  }
  if (action === "check_status") return { id, changes, next: "check" };
  return { id, changes, next: action === "retry" || action === "resume" ? "send" : undefined };
}

/** What an adapter can do for an intent. */
interface Abilities {
  /** It has the input, or someone else can supply it. */
  sends: boolean;
  checkable?: boolean;
  narrowable?: boolean;
}

/** Handlers for only those actions that can keep their promise. The card shows the others as advice. */
export function handlersFor(
  intent: Intent,
  { sends, checkable, narrowable }: Abilities,
  choose: (choice: Choice) => unknown,
): ProblemHandlers {
  const actions: ActionKind[] = ["skip"];
  if (sends && isQuestion(intent)) actions.push("repeat", "amend", "start_new");
  if (sends && (narrowable || !wouldRepeatWork(intent))) actions.push("retry", "resume");
  if (sends && checkable) actions.push("check_status");
  return {
    ...Object.fromEntries(actions.map((action) => [action, () => choose({ action })])),
    settle: (_, settlement) => choose({ action: "settle", settlement }),
  };
}
