import type { Step } from "../problem/problem.js";
import type { Intent, Status } from "./intent.js";
import { salted } from "./keys.js";

interface Format1Step extends Step {
  key?: string;
  revision?: number;
}

/** An intent as release 0.1.0 stored it. */
export interface Format1 extends Pick<Intent, "id" | "attempts" | "rest" | "cause"> {
  /** What is now the round. */
  revision: number;
  steps: Format1Step[];
  planned?: boolean;
  running?: boolean;
  unwatched?: boolean;
  done?: boolean;
}

function migrateStep(intentId: string, { key, revision: round, ...step }: Format1Step): object {
  if (key === undefined) return step;
  // Format 1 did not tell a step that has no ID from one whose ID it had lost.
  const idLost = step.status === "completed" && !step.id;
  return { ...step, key: salted(intentId, key), round, planned: round === undefined, idLost };
}

function migrateStatus({ done, running, cause }: Format1): Status {
  if (done) return "done";
  if (cause?.settled === "skipped") return "skipped";
  return running || !cause ? "running" : "open";
}

/** The same intent in today's format, still to be checked. */
export function fromFormat1(stored: Format1): object {
  return {
    ...stored,
    version: 2,
    status: migrateStatus(stored),
    settled: stored.cause?.settled,
    revision: 0,
    round: stored.revision,
    steps: stored.steps.map((step) => migrateStep(stored.id, step)),
  };
}
