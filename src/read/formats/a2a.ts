import type { ProblemKind, Step } from "../../problem/problem.js";
import { asPart, merge } from "../finding.js";
import { dig, type Fields, fieldsOf, fold, idOf, listOf, textOf } from "../values.js";
import type { Format } from "./format.js";
import { readParts } from "./parts.js";

/** The states in which a task has failed or is waiting for the person. */
const STOPPED_STATES = new Map<string, ProblemKind | undefined>([
  ["failed", undefined],
  ["canceled", undefined],
  ["rejected", "unsupported"],
  ["inputrequired", "needs_decision"],
  ["authrequired", "unauthenticated"],
]);

export interface StoppedTask {
  task: Fields;
  kind?: ProblemKind;
}

/** The task that an object is or wraps, if it has stopped, in either version's spelling. */
export function findStoppedTask(fields: Fields): StoppedTask | undefined {
  const wrapped = fields.task ?? fields.statusupdate;
  const task = wrapped ? fieldsOf(wrapped) : fields;
  if (!(task.contextid || task.kind === "task" || task.artifacts)) return;
  const state = fold(textOf(dig(task, "status.state")) ?? "").replace("taskstate", "");
  return STOPPED_STATES.has(state) ? { task, kind: STOPPED_STATES.get(state) } : undefined;
}

/** An A2A task. Its artifacts are finished work, even when the task failed. */
export const a2a: Format<StoppedTask> = {
  match: ({ fields }) => findStoppedTask(fields),
  read({ task, kind }, scope) {
    const steps = listOf(task.artifacts)
      .map(fieldsOf)
      .map(
        ({ name, artifactid }): Step => ({ label: textOf(name), status: "completed", id: idOf(artifactid) }),
      );
    // An agent may have done anything before it failed, whatever its last call reported.
    const outcome = kind ? undefined : "unknown";
    return merge(
      { kind, outcome, steps, reference: idOf(task.id ?? task.taskid) },
      asPart(readParts(dig(task, "status.message.parts"), scope)),
    );
  },
};
