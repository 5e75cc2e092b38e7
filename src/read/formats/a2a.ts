import type { ProblemKind, Step } from "../../problem/problem.js";
import { asPart, type Finding, merge } from "../finding.js";
import type { Scope } from "../scope.js";
import { asId, asList, asText, dig, type Fields, fold, foldMembers } from "../values.js";
import type { Data } from "./format.js";
import { readContent } from "./toolMessage.js";

/** The states in which a task has failed or is waiting for the person. */
const STOPPED_STATES = new Map<string, ProblemKind | undefined>([
  ["failed", undefined],
  ["canceled", undefined],
  ["rejected", "unsupported"],
  ["inputrequired", "needs_decision"],
  ["authrequired", "unauthenticated"],
]);

interface StoppedTask {
  task: Fields;
  kind?: ProblemKind;
}

/** The task that an object is or wraps, if it has stopped, in either version's spelling. */
export function findStoppedTask(fields: Fields): StoppedTask | undefined {
  const wrapped = fields.task ?? fields.statusupdate;
  const task = wrapped ? foldMembers(wrapped) : fields;
  if (!(task.contextid || task.kind === "task" || task.artifacts)) return;
  const state = fold(asText(dig(task, "status.state")) ?? "").replace("taskstate", "");
  return STOPPED_STATES.has(state) ? { task, kind: STOPPED_STATES.get(state) } : undefined;
}

function readArtifact(artifact: unknown): Step {
  const { name, artifactid } = foldMembers(artifact);
  return { label: asText(name), status: "completed", id: asId(artifactid) };
}

/** An A2A task. Its artifacts are finished work, even when the task failed. */
export function readTask({ fields }: Data, scope: Scope): Finding | undefined {
  const stopped = findStoppedTask(fields);
  if (!stopped) return;
  const { task, kind } = stopped;
  const steps = asList(task.artifacts).map(readArtifact);
  // An agent may have done anything before it failed, whatever its last call reported.
  const outcome = kind ? undefined : "unknown";
  return merge(
    { kind, outcome, steps, reference: asId(task.id ?? task.taskid) },
    asPart(readContent(dig(task, "status.message.parts"), scope)),
  );
}
