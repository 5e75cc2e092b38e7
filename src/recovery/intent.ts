import { mayHaveRun } from "../problem/outcome.js";
import type { Effect, InputValue, Outcome, Problem, Step } from "../problem/problem.js";

/** A step's `Step` members are the redacted ones that are shown. */
export interface StepRecord extends Step {
  /** The hash of its key. Absent on rows that a response reported, which running again cannot skip. */
  key?: string;
  /** The round whose idempotency key it has used. */
  round?: number;
  /** Only the plan has named it so far. */
  planned?: true;
  /** It was in doubt before the attempt that is running it. */
  wasUnknown?: true;
  /** It completed, but its exact ID is not known. */
  idLost?: true;
  /** A row that an earlier version of the input created. */
  carried?: true;
  /** Its key and ID, where they differ from what is shown. They are never in a stored copy. */
  exact?: { key?: string; id?: string };
}

/** What an intent knows of its input. The hashes compare even where the input cannot be stored. */
export interface InputRecord {
  /** Boxed, because `undefined` is a valid input and a restored intent may have none. */
  input?: { value: unknown };
  inputHash?: string;
  identityHash?: string;
  summary?: InputValue[];
}

/** Where a call came from. */
export interface Origin {
  /** Changes each time that the person asks for something: a typed message, or a `mutate`. */
  task?: string;
  /** Shared by calls that were made side by side. */
  group?: string;
  /** In a chat, the user message that was being answered. */
  turn?: string;
}

export type Status =
  | "running"
  /** It failed or is yet to be sent, and can be continued. */
  | "open"
  /** It failed without changing anything, and other work has started since. */
  | "folded"
  /** Not sent, because it repeats finished work. */
  | "held"
  /** Not sent, because it may be other work with changes. */
  | "asked"
  | "done"
  | "skipped"
  /** Its tool returned an error of its own. */
  | "answered"
  /** A later call took its place. */
  | "replaced";

/** One write that was asked for, across all attempts at it. Only `reduce` changes one. */
export interface Intent extends InputRecord, Origin {
  version: 2;
  /** The root of its idempotency keys. */
  id: string;
  status: Status;
  /** Goes up with each change, so that a choice can name the state that it was made in. */
  revision: number;

  // What the caller declared.
  tool?: string;
  operation?: string;
  effect?: Effect;
  /** The steps come from a plan, so none is missing from the list. */
  planned?: true;

  /** What the source said when the last attempt failed. `steps` and `rest` overrule its outcome. */
  cause?: Problem;

  // What has happened since.
  steps: StepRecord[];
  /** What became of the side effects that no listed step covers. */
  rest: Outcome;
  /** Goes up when the steps that are known not to have run get new idempotency keys. */
  round: number;
  /** Failures in a row, since the last correction or completed step. */
  attempts: number;
  settled?: Problem["settled"];
  /** The person's last choice on its card since the last attempt. */
  choice?: string;
  /** "Permanent" is lifted for one attempt. */
  lifted?: true;
  /** The last attempt followed "It did not". */
  retriedDenial?: true;
  /** An attempt went on unseen, so steps that are not recorded may have run. */
  unwatched?: true;
  /** The unseen attempt's idempotency keys are not known, so a check cannot rule it out. */
  keysUnknown?: true;
  /** The inputs that it had before it was corrected, and the rows that those created. */
  formerHashes?: string[];
  rowHashes?: string[];
  /** For a call that is held or asked about: the earlier work that it met. */
  question?: { rival: string; changes?: InputValue[]; cutsBatch?: true };
  /** Until this lapses, a side effect may be in flight, and nobody else may send or settle. */
  lease?: { holder: string; until: number };
  autoRetry?: { at: number; failures: number; maxAttempts: number };
  result?: { value: unknown };
}

export function createIntent(id: string, members: Partial<Intent> = {}): Intent {
  const start = { revision: 0, round: 0, attempts: 0, steps: [] };
  return { version: 2, id, status: "open", rest: "not_started", ...start, ...members };
}

export const isOurs = ({ key }: StepRecord): boolean => key !== undefined;
export const isUnknown = ({ status }: Step): boolean => status === "unknown";
export const isCompleted = ({ status }: Step): boolean => status === "completed";

export const usesSteps = ({ steps }: Intent): boolean => steps.some(isOurs);
export const isWrite = (intent: Intent | undefined): boolean => intent?.effect !== "read";
export const isQuestion = ({ status }: Intent): boolean => status === "held" || status === "asked";
export const isUnfinished = ({ status }: Intent): boolean => status === "open" || status === "running";
export const isLeased = ({ lease }: Intent, now: number): boolean => !!lease && lease.until > now;

/** Whether doing it twice does no harm. */
export const isHarmless = ({ effect }: Pick<Intent, "effect">): boolean =>
  effect === "read" || effect === "idempotent";

/** Whether it has, or may have, left something behind that another call could duplicate. */
export function holdsWork({ effect, steps, rest, status }: Intent): boolean {
  if (effect === "read") return false;
  if (effect === "idempotent") return steps.some(isCompleted);
  return status === "running" || rest !== "not_started" || steps.some(mayHaveRun);
}

/** Whether running the function again would repeat work that none of our steps guards, as in a batch. */
export function wouldRepeatWork(intent: Intent): boolean {
  const { steps, rest } = intent;
  if (isHarmless(intent)) return false;
  return (
    rest === "partial" || rest === "completed" || steps.some((step) => !isOurs(step) && mayHaveRun(step))
  );
}
