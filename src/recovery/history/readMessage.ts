import type { Problem } from "../../problem/problem.js";
import { toProblem } from "../../read/toProblem.js";
import type { Intent } from "../intent.js";
import { restoreIntent } from "../restoreIntent.js";
import {
  type CardChoice,
  CHECKPOINT_PART,
  type ChatMessage,
  type Checkpoint,
  ERROR_PART,
  isToolPart,
  type ToolPart,
  toolNameOf,
} from "./protocol.js";
import { type CallEntry, contextOf, type HistoryOptions, neverRan, readCall } from "./readCall.js";

export type Entry =
  | CallEntry
  | { type: "user"; choice?: CardChoice }
  | { type: "recheck"; intent: Intent }
  | { type: "error"; problem: Problem };

/** Lets a caller keep an entry for as long as the values that it was read from stay the same. */
export type Remember = (part: number, sources: unknown[], read: () => Entry | undefined) => Entry | undefined;

const readAfresh: Remember = (_key, _sources, read) => read();

function readRecheck({ intent: stored, ...call }: Checkpoint): Entry | undefined {
  const intent = restoreIntent(stored, contextOf({ tool: call.tool, facts: call.facts ?? {} }));
  return intent && { type: "recheck", intent };
}

const dataOf = <T>(part: object): T | undefined => (part as { data?: T }).data;

/** What one message adds to the record of calls and choices. */
export function readMessage(message: ChatMessage, options: HistoryOptions, remember = readAfresh): Entry[] {
  if (message.role === "user") {
    const choice = (message.metadata as { problem?: CardChoice } | undefined)?.problem;
    return [{ type: "user", choice: typeof choice?.action === "string" ? choice : undefined }];
  }

  // Messages that were stored by older versions of the SDK have no parts.
  const { id: messageId, parts = [] } = message;
  const entries: (Entry | undefined)[] = [];
  const checkpoints: { index: number; checkpoint: Checkpoint }[] = [];
  parts.forEach((part, index) => {
    const checkpoint = part.type === CHECKPOINT_PART ? dataOf<Checkpoint>(part) : undefined;
    if (checkpoint?.recheck) entries.push(remember(index, [checkpoint], () => readRecheck(checkpoint)));
    else if (typeof checkpoint?.tool === "string") checkpoints.push({ index, checkpoint });
  });

  let step = 0;
  function addCall(part: ToolPart, index: number): void {
    // Where an ID is used twice, its calls and its checkpoints come in the same order.
    const isOwn = ({ checkpoint }: (typeof checkpoints)[number]) =>
      checkpoint.toolCallId === part.toolCallId && checkpoint.tool === toolNameOf(part);
    const found = neverRan(part) ? -1 : checkpoints.findIndex(isOwn);
    const checkpoint = found < 0 ? undefined : checkpoints.splice(found, 1)[0]?.checkpoint;
    const sources = [part.toolCallId, part.state, part.preliminary, part.output, part.errorText, checkpoint];
    entries.push(
      remember(index, sources, () => readCall(part, { messageId, step, part: index }, checkpoint, options)),
    );
  }
  parts.forEach((part, index) => {
    if (part.type === "step-start") step++;
    else if (isToolPart(part)) addCall(part, index);
    else if (part.type === ERROR_PART) {
      const data = dataOf(part);
      entries.push(
        remember(index, [data], () => ({ type: "error", problem: toProblem(data, { effect: "read" }) })),
      );
    }
  });
  // A checkpoint can overtake its call on the way to the page.
  for (const { index, checkpoint } of [...checkpoints]) {
    const { toolCallId, tool: toolName } = checkpoint;
    addCall({ type: "dynamic-tool", toolCallId, toolName, state: "input-available" }, index);
  }
  return entries.filter((entry) => entry !== undefined);
}
