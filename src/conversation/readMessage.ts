import type { Problem } from "../problem/problem.js";
import type { Intent } from "../recovery/intent.js";
import { restoreIntent, restoreStep } from "../recovery/stored.js";
import { noMemo } from "./createMemo.js";
import {
  type CardChoice,
  type ChatMessage,
  type IntentCopy,
  type Reply,
  readToolName,
  type StepCopy,
} from "./protocol.js";
import { type CallEntry, neverRan, type Reading, readCall } from "./readCall.js";
import { sortParts } from "./sortParts.js";

export interface CopyEntry extends Omit<IntentCopy, "intent"> {
  type: "copy";
  intent: Intent;
  /** It is in format 1, which had no revisions and left the person's choices to be replayed. */
  isUnversioned: boolean;
  /** How to show it if no call does. */
  standIn: CallEntry;
}

export type Entry =
  | CallEntry
  | CopyEntry
  | { type: "user"; id: string; choice?: CardChoice }
  /** `hasOutput`: something came from the model. */
  | { type: "reply"; reply?: Reply; told: string[]; hasOutput: boolean }
  | { type: "error"; problem: Problem };

function readCopy(
  copy: IntentCopy,
  steps: StepCopy[],
  place: Pick<CallEntry, "messageId" | "step" | "part">,
  { reader }: Reading,
): Entry | undefined {
  const { tool, facts = {}, toolCallId } = copy;
  const intent = restoreIntent(copy.intent, { tool, effect: facts.effect, operation: facts.operation });
  if (!intent) return;
  for (const { at, step, revision } of steps.filter(({ revision }) => revision > copy.intent.revision)) {
    if (at >= 0 && at <= intent.steps.length) intent.steps[at] = restoreStep(step);
    intent.revision = Math.max(intent.revision, revision);
  }
  const part = {
    type: "dynamic-tool",
    toolCallId: toolCallId ?? intent.id,
    toolName: tool ?? "",
    state: "input-available",
  };
  const call = readCall(part, place, { ...copy, facts }, { reader });
  const standIn: CallEntry = { ...call, refused: undefined, orphan: copy.returned ? "returned" : "unheard" };
  return { ...copy, facts, type: "copy", intent, isUnversioned: copy.intent.version !== 2, standIn };
}

/** What one message adds to the record of calls and choices. Copies come first, as calls refer to them. */
export function readMessage(
  message: ChatMessage,
  position: number,
  options: Reading,
  remember = noMemo,
): Entry[] {
  // Messages that were stored by older versions of the SDK have no parts.
  const { id: messageId, role, parts = [] } = message;
  if (role === "user") {
    const given = (message.metadata as { problem?: CardChoice } | undefined)?.problem;
    const choice = typeof given?.action === "string" ? given : undefined;
    const id = messageId || String(position);
    return [remember("user", [JSON.stringify(choice)], (): Entry => ({ type: "user", id, choice }))];
  }
  if (role !== "assistant") return [];

  const { copies, steps, replies, tools, errors, suspended, hasOutput } = sortParts(parts);
  const unclaimed = copies.filter(({ copy }) => !copy.messageId && !("recheck" in copy));
  const calls = tools.map(({ index, step, part }) => {
    // Where an ID is used twice, its calls and its copies come in the same order.
    const isOwn = ({ copy }: (typeof copies)[number]) =>
      copy.toolCallId === part.toolCallId && copy.tool === readToolName(part);
    const found = neverRan(part) ? -1 : unclaimed.findIndex(isOwn);
    const copy = found < 0 ? undefined : unclaimed.splice(found, 1)[0]?.copy;
    const { toolCallId, state, preliminary, output, errorText, toolMetadata } = part;
    const isSuspended = state === "input-available" && suspended.includes(toolCallId);
    const sources = [toolCallId, state, preliminary, output, errorText, !toolMetadata, copy, isSuspended];
    return remember(index, sources, (): Entry => {
      const call = readCall(part, { messageId, step, part: index }, copy, options);
      return isSuspended ? { ...call, status: "awaited" } : call;
    });
  });
  const copyEntries = copies.map(({ index, step, copy }) => {
    // A finished copy holds all of its steps.
    const own = copy.intent.status === "done" ? [] : (steps.get(copy.intent.id) ?? []);
    return remember(index, [copy, ...own], () =>
      readCopy(copy, own, { messageId, step, part: index }, options),
    );
  });
  const reply = remember("reply", [hasOutput, ...replies], (): Entry => {
    const told = replies.flatMap((each) => (Array.isArray(each.told) ? each.told.map(String) : []));
    const last = replies.at(-1);
    return { type: "reply", reply: last && { ...last, heard: replies[0]?.heard }, told, hasOutput };
  });
  const errorEntries = errors.map(({ index, data }) =>
    remember(index, [data], (): Entry => {
      const problem = options.reader.toProblem(data, { effect: "read", rules: options.rules });
      return { type: "error", problem };
    }),
  );
  return [reply, ...copyEntries, ...calls, ...errorEntries].filter((entry) => entry !== undefined);
}
